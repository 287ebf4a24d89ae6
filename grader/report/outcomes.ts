import { count } from '../checks/show.ts';
import { CHECK_NAMES, type CheckName } from '../course/exercise.ts';
import type { CheckReport, Deduction, ExerciseReport, Report, StudentReport } from '../grading/report.ts';

export const MARKS = { passed: '✓', failed: '✗', skipped: '–', invalid: '!', missing: '–', ungraded: '?' } as const;

export const QUESTIONS: Readonly<Record<CheckName, string>> = {
  changelog: 'Is it the right kind of query?',
  convergence: 'Is it the right answer?',
  state: 'Does its state stay bounded?',
};

/** It promises nothing: on a student's machine and on most platforms, nobody tells the instructor. */
export const UNGRADED_NOTE = 'Not graded automatically. This is not a zero: ask your instructor to grade it.';

export const LATE_ROWS_NOTE = 'DuckDB counts the rows that were dropped as late, so a right answer can differ here.';

export function checksOf({ checks }: ExerciseReport): [CheckName, CheckReport][] {
  return CHECK_NAMES.flatMap((name) => (checks[name] ? [[name, checks[name]]] : []));
}

export function isUngraded({ score }: ExerciseReport): boolean {
  return score === null;
}

/** A line for each exercise that waits for the instructor, with the reason. */
export function ungradedWork(students: readonly StudentReport[]): string[] {
  return students.flatMap(({ student, exercises }) =>
    exercises.filter(isUngraded).map(({ id, error }) => `${student}, ${id}: ${error?.message}`),
  );
}

export function pointsOf({ score, maxScore }: { score: number | null; maxScore: number }): string {
  return `${score ?? '?'}/${maxScore}`;
}

/** `14/20`, or `12/20 (14 earned)` after a deduction. */
export function finalPointsOf({ score, final, maxScore }: StudentReport): string {
  return pointsOf({ score: final ?? score, maxScore }) + ((final ?? score) === score ? '' : ` (${score} earned)`);
}

export function deductionLine({ points, reason }: Deduction): string {
  return `${count(points, 'point')} off. ${reason}`;
}

/** What goes beside a total that is not final. */
export function pendingLines({ pending }: Pick<Report, 'pending'>): string[] {
  return pending > 0
    ? [`${pending} ${pending === 1 ? 'point is' : 'points are'} pending, until a person has graded the rest.`]
    : [];
}

export function notesOf(exercise: ExerciseReport): string[] {
  return [
    ...(isUngraded(exercise) ? [UNGRADED_NOTE] : []),
    ...(exercise.overridden ? ['Your instructor set this score.'] : []),
    ...(exercise.excused ? ['Your instructor excused you from this exercise, so it does not count.'] : []),
    ...(exercise.notes ?? []),
  ];
}

export function withheldNote(needs: CheckName): string {
  return `Its points count once ${needs} passes too.`;
}

/** `03-temporal: 4/10 (changelog passed, convergence failed)` */
export function verdictLine(exercise: ExerciseReport): string {
  if (isUngraded(exercise)) return `${exercise.id}: ${UNGRADED_NOTE}`;
  if (exercise.excused) return `${exercise.id}: excused`;
  const checks = checksOf(exercise).map(([name, { status }]) => `${name} ${status}`);
  const verdict = exercise.overridden ? 'set by your instructor' : exercise.error ? exercise.status : checks.join(', ');
  return `${exercise.id}: ${pointsOf(exercise)} (${verdict})`;
}
