import { join } from 'node:path';
import { keepRepliesIn } from '../batch/kept.ts';
import { cacheFolder } from '../course/cache.ts';
import { gradeFolders } from '../grading/grade-folders.ts';
import { FURTHER_SCENARIOS_NOTE } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { loadFormat } from '../report/formats.ts';
import { textRecap } from '../report/text/recap.ts';
import { exitStatus } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, writeOutput } from './output.ts';
import { findTarget } from './target.ts';

export interface GradeFlags extends SharedFlags {
  readonly assignment?: string;
  readonly submission?: string;
  readonly format: string;
  readonly output?: string;
  readonly reveal?: boolean;
  readonly watch?: boolean;
}

/** One exercise is graded without a look at course.yaml, whose faults are not the student's to mend. */
async function targetOf(names: readonly string[], flags: GradeFlags): Promise<ReturnType<typeof findTarget>> {
  const wholeCourse = names.length === 0 && flags.assignment !== undefined;
  const target = findTarget(wholeCourse ? ['exercises'] : names, flags.submission);
  if (flags.assignment === undefined && target.folders.length <= Math.max(names.length, 1)) return target;
  const { findScope } = await import('./scope.ts');
  return { ...target, folders: findScope(target.folders, flags).folders };
}

/** Output that is piped may end up on a screen of any size. */
function fitsScreen(text: string): boolean {
  const { isTTY, rows, columns } = process.stdout;
  const height = text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / columns)), 0);
  // The watcher adds two lines of its own.
  return isTTY === true && height + 2 <= rows;
}

export async function gradeCommand(names: readonly string[], flags: GradeFlags): Promise<number> {
  const { student: render, timelines, visible: needsVisible } = await loadFormat(flags.format);
  if (!render) throw new UsageError(`The ${flags.format} format holds a whole class. Use it with grade class.`);
  const { folders, submission } = await targetOf(names, flags);
  const localPaths = flags.format === 'text' && flags.output === undefined;
  const debrief = ['text', 'html'].includes(flags.format);
  const saveReplies = keepRepliesIn(join(cacheFolder(), 'batch'));

  const gradeOnce = async (): Promise<number> => {
    const report = await gradeFolders(folders, { ...flags, submission, timelines, localPaths, debrief });
    const hasHidden = report.exercises.some(({ notes }) => !notes?.includes(FURTHER_SCENARIOS_NOTE));
    const visible =
      needsVisible && hasHidden ? await gradeFolders(folders, { ...flags, submission, visibleOnly: true }) : undefined;
    const context = { ...formatContext(flags.output), visible };
    const text = render(report, context);
    writeOutput(
      flags.watch && localPaths && !fitsScreen(text) ? text + textRecap(report, context) : text,
      flags.output,
    );
    saveReplies();
    return exitStatus(report.exercises.map(({ status }) => status));
  };
  if (!flags.watch) return gradeOnce();
  const { watch } = await import('./watch.ts');
  return watch([...folders, ...(submission === undefined ? [] : [submission])], gradeOnce, { clear: localPaths });
}
