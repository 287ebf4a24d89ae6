import { stringify } from 'csv-stringify/sync';
import { CHECK_NAMES } from '../course/exercise.ts';
import { withoutFormula } from '../gradebook/lms/draft.ts';
import type { ClassReport, ExerciseReport, Report } from '../grading/report.ts';
import { isUngraded } from './outcomes.ts';
import { inert } from './printable.ts';
import { causesOf } from './tally.ts';

type Cell = string | number | null | undefined;

const HEADER = [
  'exercise',
  'status',
  'score',
  'max_score',
  ...CHECK_NAMES.flatMap((name) => [name, `${name}_score`]),
  'overridden',
  'diagnoses',
  'pending',
];

/** A row for each exercise. An ungraded one has no score. */
export function csvReport({ exercises }: Report): string {
  return csvText([HEADER, ...exercises.map(exerciseCells)]);
}

/** A row for each student and exercise. */
export function csvClassReport({ students }: ClassReport): string {
  const rows = students.flatMap(({ student, name, lmsId, exercises, final }) =>
    exercises.map((exercise) => [student, name, lmsId, ...exerciseCells(exercise), final]),
  );
  return csvText([['student', 'name', 'lms_id', ...HEADER, 'final'], ...rows]);
}

/** No cell becomes a formula in a spreadsheet, or a command in a log. */
function csvText(rows: readonly (readonly Cell[])[]): string {
  // A spreadsheet that splits at semicolons or tabs would start a cell after one.
  return stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[;\t]/ },
  );
}

function asText(cell: Cell): Cell {
  return typeof cell === 'string' ? inert(withoutFormula(cell)) : cell;
}

function exerciseCells(exercise: ExerciseReport): Cell[] {
  const { id, status, score, maxScore, checks, overridden } = exercise;
  const scored = !isUngraded(exercise) && !overridden;
  const checkCells = CHECK_NAMES.flatMap((name) => [checks[name]?.status, scored ? checks[name]?.score : undefined]);
  const codes = causesOf(exercise).map(({ code }) => code);
  return [
    id,
    status,
    score,
    maxScore,
    ...checkCells,
    overridden && 'yes',
    codes.join(' '),
    score === null ? maxScore : 0,
  ];
}
