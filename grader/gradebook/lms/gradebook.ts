// What Canvas's gradebook and Moodle's worksheet have in common.
import type { ExerciseReport, StudentReport } from '../../grading/report.ts';
import type { Directory, Person } from '../people/directory.ts';
import type { Sheet, SheetRow } from '../sheet.ts';
import type { Draft } from './draft.ts';

/** A student's row. */
export interface Seat extends Person {
  readonly row: SheetRow;
}

/** What was graded, and where it goes. */
export interface Subject {
  /** A report on each exercise, of which only the id, the title and the maximum matter. */
  readonly exercises: readonly ExerciseReport[];
  /** The column that `--column` names. */
  readonly column?: string | undefined;
  readonly assignment?: { readonly name: string; readonly title: string } | undefined;
  /** For an LMS whose sheet takes a comment. */
  readonly comment: (student: StudentReport) => string;
}

export interface Gradebook {
  readonly lms: 'canvas' | 'moodle';
  readonly sheet: Sheet;
  readonly seats: Directory<Seat>;
  /** When the sheet says that this student handed in, as it is written there. */
  handedIn?(seat: Seat): string | undefined;
  /** With no grades, it still finds each fault of the sheet. */
  fill(grades: ReadonlyMap<Seat, StudentReport>, subject: Subject): Draft;
}

/** What goes into one cell. */
export type Mark = { readonly score: number; readonly maxScore: number } | 'excused';

/** Nothing for a student who handed in nothing: the sheet may hold a grade that we know nothing of. */
export function totalMark({ exercises, final, score, maxScore }: StudentReport): Mark | undefined {
  const marks = exercises.map(exerciseMark);
  if (marks.every((mark) => mark === 'excused')) return 'excused';
  return marks.some((mark) => typeof mark === 'object') ? { score: final ?? score, maxScore } : undefined;
}

export function exerciseMark({ status, score, maxScore, overridden, excused }: ExerciseReport): Mark | undefined {
  if (excused) return 'excused';
  return score === null || (status === 'missing' && !overridden) ? undefined : { score, maxScore };
}
