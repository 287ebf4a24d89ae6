import { cellText, looseName, type Sheet, type SheetRow } from '../gradebook/sheet.ts';
import type { ClassReport, StudentReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { ungradedWork } from './outcomes.ts';
import { oneLine } from './printable.ts';

/** A gradebook would record an ungraded exercise as a zero. */
export class StillUngraded extends UsageError {}

const MAX_NAMED = 20;

export function requireAllGraded({ students }: ClassReport): void {
  const open = ungradedWork(students);
  if (open.length === 0) return;
  throw new StillUngraded(
    `No gradebook was written, because these are ungraded:\n${listed(open)}\n` +
      'Grade each yourself, and give its score in a CSV file with the header student,exercise,score. Pass that with --overrides.',
  );
}

export function listed(items: readonly string[]): string {
  const more = items.length > MAX_NAMED ? [`and ${items.length - MAX_NAMED} more`] : [];
  return [...items.slice(0, MAX_NAMED), ...more].map((item) => `  ${oneLine(item)}`).join('\n');
}

/** In the gradebook's points, to the two decimals that it keeps. */
export function scaled(score: number, maxScore: number, possible: number | undefined): string {
  return String(possible && maxScore > 0 ? Math.round((100 * score * possible) / maxScore) / 100 : score);
}

export interface RowIdentity {
  readonly rows: readonly SheetRow[];
  /** The id that the LMS imports by. */
  readonly idOf: (row: SheetRow) => string;
  /** The columns of names, logins, e-mail addresses and other ids. */
  readonly columns: readonly number[];
}

/** Finds each student's row, by id if they have one and else by login or name. Nobody is left out, and nobody is guessed. */
export function matchRows(
  report: ClassReport,
  sheet: Sheet,
  { rows, idOf, columns }: RowIdentity,
): Map<SheetRow, StudentReport> {
  const cells = (row: SheetRow): string[] => columns.map((column) => cellText(row, column));
  const byId = index(rows, (row) => [idOf(row)]);
  const byCell = index(rows, (row) => cells(row).map((cell) => cell.toLowerCase()));
  // A download's `doejane` is the sheet's `Doe, Jane`.
  const byName = index(rows, (row) =>
    cells(row).map((cell) => looseName(cell.replace(/@.*/, '')).replace(/^\d+$/, '')),
  );

  const matches = new Map<SheetRow, StudentReport>();
  const problems: string[] = [];
  for (const student of report.students) {
    const { lmsId, student: login, name = '' } = student;
    const [row, rival] =
      (lmsId === undefined
        ? (byCell.get(login.toLowerCase()) ?? byName.get(looseName(login)) ?? byName.get(looseName(name)))
        : (byId.get(lmsId) ?? byCell.get(lmsId.toLowerCase()))) ?? [];
    const holder = row && matches.get(row);
    // An id from the wrong list may be another student's by chance.
    const namesakes = byName.get(looseName(name));
    if (!row) problems.push(`${login}${lmsId === undefined ? '' : ` (id ${lmsId})`} has no row`);
    else if (rival) problems.push(`${login} fits both line ${row.line} and line ${rival.line}`);
    else if (namesakes && !namesakes.includes(row))
      problems.push(`${login} has the id of line ${row.line}, but another line's name`);
    else if (holder) problems.push(`${login} and ${holder.student} both fit line ${row.line}`);
    else matches.set(row, student);
  }
  if (problems.length === 0) return matches;
  throw new UsageError(
    `No gradebook was written, because ${sheet.file} does not have one row for each student:\n${listed(problems)}\n` +
      'Give their ids with --roster, download the sheet again, or take their files out of the class.',
  );
}

function index(rows: readonly SheetRow[], keysOf: (row: SheetRow) => readonly string[]): Map<string, SheetRow[]> {
  const found = new Map<string, SheetRow[]>();
  for (const row of rows) {
    for (const key of new Set(keysOf(row))) if (key !== '') found.set(key, [...(found.get(key) ?? []), row]);
  }
  return found;
}
