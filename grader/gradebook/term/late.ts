// Deadlines, and what it costs to miss one.
import { count } from '../../checks/show.ts';
import type { Assignment, Course } from '../../course/course.ts';
import { formatCourseTime, readDueTime } from '../../course/course-time.ts';
import type { Deduction } from '../../grading/report.ts';
import { UsageError } from '../../model/errors.ts';
import { DAY } from '../../model/time.ts';
import { toCents } from '../points.ts';
import { findColumn, type Sheet } from '../sheet.ts';
import type { Member } from '../student.ts';
import { type Dated, readDates } from './dates.ts';

/** One student's, with their extension. */
export interface Deadline extends Required<Pick<Assignment, 'due' | 'late'>> {
  readonly isExtended: boolean;
  readonly timeZone: string | undefined;
}

export function readExtensions(sheet: Sheet, members: readonly Member[], course: Course, assignment: string): Dated {
  const column = findColumn(sheet, ['due', 'due date', 'deadline', 'until']);
  if (column === undefined || findColumn(sheet, ['assignment']) === undefined) {
    throw new UsageError(`${sheet.file} needs the header student,assignment,due, but has ${sheet.header.join(',')}.`);
  }
  return readDates(sheet, { column, read: readDueTime, members, course, assignment });
}

/** Nothing, where late work costs nothing. An extension never brings the deadline forward. */
export function deadlineOf(
  { due, late }: Assignment,
  extension: number | undefined,
  timeZone: string | undefined,
): Deadline | undefined {
  if (due === undefined || !late) return undefined;
  const isExtended = extension !== undefined && extension > due;
  return { due: isExtended ? extension : due, late, isExtended, timeZone };
}

export function isLate(time: number | undefined, { due, late }: Deadline): boolean {
  return time !== undefined && time - due > late.grace;
}

/** Never more than the score. */
export function lateDeductions(
  { score, maxScore }: { readonly score: number; readonly maxScore: number },
  time: number,
  deadline: Deadline,
): Deduction[] {
  if (!isLate(time, deadline)) return [];
  const { due, late, isExtended, timeZone } = deadline;
  const days = Math.ceil((time - due) / DAY);
  const isClosed = late.until !== undefined && time - due > late.until;
  const points = isClosed ? score : Math.min(score, toCents((days * late.percentPerDay * maxScore) / 100));
  const show = (instant: number): string => formatCourseTime(instant, timeZone);
  const when = `Handed in ${count(days, 'day')} late: at ${show(time)}, and ${isExtended ? 'your extension ended' : 'it was due'} at ${show(due)}.`;
  const cost = isClosed
    ? `Work that comes after ${show(due + (late.until ?? 0))} earns 0.`
    : `Each day begun costs ${late.percentPerDay}% of ${count(maxScore, 'point')}.`;
  return points > 0 ? [{ points, reason: `${when} ${cost}` }] : [];
}
