import { cellNumber, cellText, findColumn, looseName, type Sheet, type SheetRow } from '../gradebook/sheet.ts';
import type { ClassReport, ExerciseReport, StudentReport } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { csvText } from './csv.ts';
import { listed, matchRows, requireAllGraded, scaled } from './gradebook.ts';
import { checksOf } from './outcomes.ts';

/** An assignment that we fill in. One with no column yet gets a new one, from which Canvas makes the assignment. */
interface Target {
  readonly title: string;
  readonly column: number | undefined;
  readonly pointsOf: (student: StudentReport) => { readonly score: number | null; readonly maxScore: number };
}

interface Assignment {
  readonly title: string;
  readonly column: number;
}

const COMPUTED = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)/;

/**
 * Fills in a gradebook that was exported from Canvas. `title` names the assignment that takes the total;
 * without it, each exercise goes to the assignment of its name.
 */
export function canvasGradebook(report: ClassReport, sheet: Sheet, title?: string): string {
  requireAllGraded(report);
  const [idColumn, sectionColumn] = [findColumn(sheet, ['ID']), findColumn(sheet, ['Section'])];
  if (idColumn === undefined || sectionColumn === undefined || !/Student|LastName/i.test(sheet.header[0] ?? '')) {
    throw new UsageError(
      `${sheet.file} is not a Canvas gradebook: its header must start with Student and ID, and have Section. In Grades, choose Export.`,
    );
  }
  const possible = sheet.rows.find((row) => /Points Possible/i.test(cellText(row, 0)));
  const rows = sheet.rows.filter((row) => row !== possible && cellText(row, 0) + cellText(row, idColumn) !== '');
  const students = matchRows(report, sheet, {
    rows,
    idOf: (row) => cellText(row, idColumn),
    columns: [...sheet.header.keys()].slice(0, sectionColumn),
  });
  const assignments = sheet.header
    .map((header, column) => ({ title: header.replace(/\s*\(\d+\)$/, ''), column }))
    .filter(({ title, column }) => column > sectionColumn && !COMPUTED.test(title))
    .filter(({ title, column }) => {
      // A column of notes has neither points nor an assignment's id.
      const points = possible ? cellText(possible, column) : undefined;
      return !/read only/i.test(points ?? '') && (points !== '' || title !== sheet.header[column]);
    });

  const header = [...sheet.header];
  const pointsRow = possible ?? {
    line: 0,
    quoted: [],
    faults: [],
    cells: header.map((_, column) => (column === 0 ? 'Points Possible' : '')),
  };
  const filled = new Map([...(possible ? [] : [pointsRow]), ...sheet.rows].map((row) => [row, [...row.cells]]));
  const set = (row: SheetRow, column: number, text: string): void => void filled.get(row)?.splice(column, 1, text);
  for (const target of targetsOf(report, sheet, assignments, title)) {
    const column = target.column ?? header.push(target.title) - 1;
    if (target.column === undefined) for (const cells of filled.values()) cells.push('');
    const points = cellText(pointsRow, column);
    if (points !== '' && cellNumber(points) === undefined) {
      throw new UsageError(
        `${sheet.file}:${pointsRow.line}: the points possible for ${target.title} must be a number, not "${points}".`,
      );
    }
    for (const [row, student] of students) {
      const { score, maxScore } = target.pointsOf(student);
      if (points === '') set(pointsRow, column, String(maxScore));
      // EX is a student whom the instructor excused.
      if (score === null || /^EX$/i.test(cellText(row, column))) continue;
      set(row, column, scaled(score, maxScore, cellNumber(points)));
    }
  }
  return csvText([header, ...filled.values()]);
}

function targetsOf(
  report: ClassReport,
  sheet: Sheet,
  assignments: readonly Assignment[],
  title: string | undefined,
): Target[] {
  const columnNamed = (...names: string[]): number | undefined => {
    const wanted = names.map(looseName);
    const [found, rival] = assignments.filter(({ title, column }) =>
      [title, sheet.header[column] ?? ''].some((name) => wanted.includes(looseName(name))),
    );
    if (!rival) return found?.column;
    throw new UsageError(
      `${sheet.file} has two assignments named ${names[0]}. Remove one column, or pass its whole header with --column.`,
    );
  };
  const total = (name: string, column: number | undefined): Target[] => [
    { title: name, column, pointsOf: (student) => student },
  ];
  if (title !== undefined) return total(title, columnNamed(title));

  const targets = (report.students[0]?.exercises ?? []).flatMap((exercise, index) =>
    exerciseTargets(exercise, index, columnNamed),
  );
  const [only, ...others] = assignments;
  if (!only || targets.some(({ column }) => column !== undefined)) return targets;
  const blank = sheet.rows.every(
    (row) => /Points Possible|^$/i.test(cellText(row, 0)) || cellText(row, only.column) === '',
  );
  if (others.length === 0 && blank) return total(only.title, only.column);
  throw new UsageError(
    `No assignment in ${sheet.file} is named after an exercise. Name the one that takes the total with --column ` +
      `(a new title makes a new assignment):\n${listed(assignments.map((assignment) => assignment.title))}`,
  );
}

/** The checks stay apart where the sheet has an assignment for each, such as `03-temporal changelog`. */
function exerciseTargets(
  exercise: ExerciseReport,
  index: number,
  columnNamed: (...names: string[]) => number | undefined,
): Target[] {
  const { id, title } = exercise;
  const of = (student: StudentReport): ExerciseReport => student.exercises[index] ?? exercise;
  const apart = checksOf(exercise).map(
    ([name, { maxScore }]): Target => ({
      title: `${id} ${name}`,
      column: columnNamed(`${id} ${name}`),
      pointsOf: (student) => {
        const own = of(student);
        // The instructor's score is for the whole exercise, so each check takes its share.
        const share = own.maxScore > 0 ? Math.round((100 * (own.score ?? 0) * maxScore) / own.maxScore) / 100 : 0;
        return { score: own.overridden ? share : (own.checks[name]?.score ?? null), maxScore };
      },
    }),
  );
  if (apart.some(({ column }) => column !== undefined)) return apart;
  return [{ title: id, column: columnNamed(id, title, `${id} ${title}`), pointsOf: of }];
}
