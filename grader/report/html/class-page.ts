import type { ClassReport, ExerciseReport, StudentReport } from '../../grading/report.ts';
import { classSummary } from '../class-summary.ts';
import { checksOf, MARKS } from '../outcomes.ts';
import { handedInNothing, tallyClass } from '../tally.ts';
import { Fragments } from './fragments.ts';
import { page } from './page.ts';
import type { GridCell, GridRow, PackedExercise } from './page-data.ts';

export function classPage(report: ClassReport): string {
  const { unplaced, notes } = report;
  const fragments = new Fragments();
  const students = report.students.map((student) => gridRow(student, fragments));
  const data = { students, tallies: tallyClass(report), unplaced, notes, blocks: fragments.finish() };
  return page('Class report', { page: 'class', ...data }, classSummary(report));
}

function gridRow(student: StudentReport, fragments: Fragments): GridRow {
  const { exercises, ...rest } = student;
  const cells = exercises.map((exercise) => gridCell(exercise, fragments));
  return { ...rest, handedInNothing: handedInNothing(student), cells };
}

function gridCell(exercise: ExerciseReport, fragments: Fragments): GridCell {
  const { status, score, was, error, overridden, excused, timelines = [] } = exercise;
  const checks = checksOf(exercise);
  const packed: PackedExercise = {
    ...exercise,
    checks: fragments.add(exercise.checks),
    timelines: timelines.map((timeline) => fragments.add(timeline)),
  };
  return {
    status,
    score,
    was,
    set: excused ? 'excused' : overridden && 'overridden',
    marks: error ? MARKS[status] : checks.map(([, check]) => MARKS[check.status]).join(''),
    said: error ? status : checks.map(([name, check]) => `${name} ${check.status}`).join(', '),
    report: fragments.add(packed),
  };
}
