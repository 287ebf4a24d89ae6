// A sheet with a date for each student, such as the times of hand-ins or the extensions.
import type { Course } from '../../course/course.ts';
import type { readDueTime } from '../../course/course-time.ts';
import { UsageError } from '../../model/errors.ts';
import { lookupIn, noSuchStudent, studentColumn } from '../people/named.ts';
import { cellText, failAt, findColumn, looseName, type Sheet } from '../sheet.ts';
import type { Member } from '../student.ts';

export interface Dated {
  /** The latest of each student's rows. */
  readonly dates: ReadonlyMap<Member, number>;
  /** A message for each row that names nobody in the class. */
  readonly strays: readonly string[];
}

interface Reading {
  readonly column: number;
  readonly read: typeof readDueTime;
  readonly members: readonly Member[];
  readonly course: Course;
  /** Where the sheet has a column of assignments, the rows for other ones are skipped. */
  readonly assignment: string | undefined;
}

export function readDates(sheet: Sheet, { column, read, members, course, assignment }: Reading): Dated {
  const [who, what] = [studentColumn(sheet), findColumn(sheet, ['assignment'])];
  if (who === undefined)
    throw new UsageError(`${sheet.file} needs a column named student, but has ${sheet.header.join(',')}.`);
  const named = lookupIn(members);
  const dates = new Map<Member, number>();
  const strays: string[] = [];
  for (const row of sheet.rows) {
    const fail = failAt(sheet, row);
    const [name, text] = [cellText(row, who), cellText(row, column)];
    if (/^-?$/.test(text)) continue;
    if (
      what !== undefined &&
      assignment !== undefined &&
      assignmentIn(course, cellText(row, what), fail) !== assignment
    )
      continue;
    const date = read(text, course.timeZone, fail);
    const meant = named(name, fail);
    if (meant.length === 0) strays.push(`${sheet.file}:${row.line}: ${noSuchStudent(name)}`);
    for (const member of meant) dates.set(member, Math.max(date, dates.get(member) ?? date));
  }
  return { dates, strays };
}

/** By its name or its title. */
function assignmentIn({ assignments }: Course, text: string, fail: (message: string) => never): string {
  const fitting = assignments.filter(({ name, title }) => [name, title].map(looseName).includes(looseName(text)));
  const found = assignments.find(({ name }) => name === text) ?? (fitting.length === 1 ? fitting[0] : undefined);
  return (
    found?.name ??
    fail(`there is no assignment "${text}". Use one of: ${assignments.map(({ name }) => name).join(', ')}.`)
  );
}
