// The gradebook that Canvas exports: a column for each assignment, under a row of points possible.
import { UsageError } from '../../model/errors.ts';
import { Directory } from '../people/directory.ts';
import { cellNumber, cellText, failAt, findColumn, type Sheet, type SheetRow } from '../sheet.ts';
import { type Assignment, type Target, targetsOf } from './canvas-columns.ts';
import { Draft } from './draft.ts';
import type { Gradebook, Seat } from './gradebook.ts';

const COMPUTED = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)/;
const ASSIGNMENT_ID = /\s*[(（]\d+[)）]$/;

export function isCanvasGradebook(sheet: Sheet): boolean {
  return (
    /Student|LastName/i.test(sheet.header[0] ?? '') && ['ID', 'Section'].every((name) => findColumn(sheet, [name]))
  );
}

export function canvasGradebook(sheet: Sheet): Gradebook {
  if (!isCanvasGradebook(sheet)) {
    throw new UsageError(
      `${sheet.file} is not a Canvas gradebook: its header must start with Student and ID, and have Section. In Grades, choose Export.`,
    );
  }
  const [idColumn = 0, sectionColumn = 0] = [findColumn(sheet, ['ID']), findColumn(sheet, ['Section'])];
  const texts = (row: SheetRow, from: number, to?: number): string[] =>
    [...sheet.header.keys()].slice(from, to).map((column) => cellText(row, column));
  const isStudent = (row: SheetRow): boolean => texts(row, idColumn, sectionColumn).some(Boolean);
  // Under another label, it is the one row with numbers above the students.
  const above = sheet.rows.slice(0, Math.max(0, sheet.rows.findIndex(isStudent)));
  const withNumbers = above.filter((row) => texts(row, sectionColumn + 1).some((cell) => /^\d/.test(cell)));
  const possible =
    sheet.rows.find((row) => !isStudent(row) && /Points Possible/i.test(cellText(row, 0))) ??
    (withNumbers.length === 1 ? withNumbers[0] : undefined);

  const seats = sheet.rows
    .filter((row) => row !== possible && !above.includes(row) && texts(row, 0, sectionColumn).some(Boolean))
    .map((row): Seat => {
      const [name, logins] = [texts(row, 0, idColumn).join(', '), texts(row, idColumn + 1, sectionColumn)];
      return { row, line: row.line, id: cellText(row, idColumn), name, logins, group: '' };
    });
  const assignments = sheet.header.flatMap((header, column): Assignment[] => {
    const points = possible ? cellText(possible, column) : '0';
    // A column of notes has neither points nor an assignment's id.
    const takesGrades = ASSIGNMENT_ID.test(header) || /^\d/.test(points);
    if (column <= sectionColumn || COMPUTED.test(header) || /read only/i.test(points) || !takesGrades) return [];
    const isEmpty = seats.every(({ row }) => cellText(row, column) === '');
    return [{ header, title: header.replace(ASSIGNMENT_ID, ''), column, isEmpty }];
  });

  const cells = sheet.header.map((_, column) => (column === 0 ? 'Points Possible' : ''));
  const pointsRow = possible ?? { line: sheet.headerRow.line, cells, quoted: [], faults: [] };
  const pointsFor = ({ title, assignment }: Target): number | undefined => {
    const text = cellText(pointsRow, assignment?.column);
    const fail = failAt(sheet, pointsRow);
    // Points that we set would change what the grades that are there already, or the assignment, are worth.
    if (text === '' && assignment && (!assignment.isEmpty || (!possible && assignment.header !== assignment.title))) {
      fail(`there are no points possible for ${title}. Export the gradebook again, with its Points Possible row.`);
    }
    if (text === '') return undefined;
    return (
      cellNumber(text) ??
      fail(`the points possible for ${title} must be a plain number, such as 1000 or 7.5, not "${text}".`)
    );
  };

  return {
    lms: 'canvas',
    sheet,
    seats: new Directory(seats),
    fill: (grades, subject) => {
      const draft = new Draft(sheet, possible ? [] : [pointsRow]);
      for (const target of targetsOf(subject, assignments, sheet.file)) {
        const points = pointsFor(target);
        const marks = new Map([...grades].map(([seat, student]) => [seat, target.markOf(student)]));
        const hasMarks = [...marks.values()].some(Boolean);
        if (!hasMarks && !target.assignment) continue;
        const column = target.assignment?.column ?? draft.addColumn(target.title);
        if (hasMarks && points === undefined) draft.write(pointsRow, column, String(target.maxScore));
        for (const seat of seats) draft.grade(seat, column, target.title, marks.get(seat), points ?? target.maxScore);
      }
      return draft;
    },
  };
}
