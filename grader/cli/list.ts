import { join, sep } from 'node:path';
import type { Course } from '../course/course.ts';
import { formatCourseTime } from '../course/course-time.ts';
import { courseExercises, findExercises } from '../course/load.ts';
import { commandIn } from '../course/released.ts';
import { gradeFolders } from '../grading/grade-folders.ts';
import { UsageError } from '../model/errors.ts';
import { oneLine } from '../report/printable.ts';
import { stack, styleFor, toText } from '../report/text/layout.ts';
import { summaryLines } from '../report/text/summary.ts';
import { EXIT } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, print } from './output.ts';
import { findScope, type ScopeFlags } from './scope.ts';

export async function listCommand(
  course: string | undefined,
  flags: Partial<SharedFlags> & ScopeFlags & { submission?: string },
): Promise<number> {
  const all = course === undefined ? courseExercises() : findExercises([course]);
  if (all.length === 0) throw new UsageError('There is no course here. Run this in the folder that holds exercises/.');
  const { folders, course: term } = findScope(all, flags);
  const report = await gradeFolders(folders, { ...flags, shrink: false });
  const next = folders[report.exercises.findIndex(({ status }) => status !== 'passed' && status !== 'ungraded')];
  const shown = (path: string): string => oneLine(path.split(sep).join('/'));
  const advice = next
    ? [`Next: read ${shown(join(next, 'README.md'))}, then run ${commandIn(next)} ${shown(next)}`]
    : [];
  const style = styleFor(formatContext());
  const ids = report.exercises.map(({ id }) => id);
  // The summary starts with a line for each exercise.
  const lines = summaryLines(report, style).flatMap((line, index) => {
    const heading = index < ids.length ? headingOf(term, ids[index]) : undefined;
    if (heading === undefined || (index > 0 && heading === headingOf(term, ids[index - 1]))) return [line];
    return [...(index > 0 ? [''] : []), style.paint.bold(oneLine(heading)), line];
  });
  print(toText(stack([lines, advice])));
  return EXIT.passed;
}

function headingOf({ assignments, timeZone }: Course, id = ''): string | undefined {
  const assignment = assignments.find(({ exercises }) => exercises.includes(id));
  if (!assignment) return assignments.length > 0 ? 'In no assignment' : undefined;
  const { name, title, due } = assignment;
  return `${name}${title === name ? '' : `: ${title}`}${due === undefined ? '' : `, due ${formatCourseTime(due, timeZone)}`}`;
}
