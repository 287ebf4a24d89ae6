import { join, sep } from 'node:path';
import { courseExercises, findExercises } from '../course/load.ts';
import { commandIn } from '../course/released.ts';
import { gradeFolders } from '../grading/grade-folders.ts';
import { UsageError } from '../model/errors.ts';
import { oneLine } from '../report/printable.ts';
import { stack, styleFor, toText } from '../report/text/layout.ts';
import { summaryLines } from '../report/text/summary.ts';
import { EXIT } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext } from './output.ts';
import { findScope, type ScopeFlags } from './scope.ts';

export async function listCommand(
  course: string | undefined,
  flags: Partial<SharedFlags> & ScopeFlags & { submission?: string },
): Promise<number> {
  const all = course === undefined ? courseExercises() : findExercises([course]);
  if (all.length === 0) throw new UsageError('There is no course here. Run this in the folder that holds exercises/.');
  const { folders } = findScope(all, flags);
  const report = await gradeFolders(folders, { ...flags, shrink: false });
  const next = folders[report.exercises.findIndex(({ status }) => status !== 'passed' && status !== 'ungraded')];
  const shown = (path: string): string => oneLine(path.split(sep).join('/'));
  const advice = next
    ? [`Next: read ${shown(join(next, 'README.md'))}, then run ${commandIn(next)} ${shown(next)}`]
    : [];
  process.stdout.write(toText(stack([summaryLines(report, styleFor(formatContext())), advice])));
  return EXIT.passed;
}
