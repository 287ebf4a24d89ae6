import { buildReport, type ExerciseReport, type Report, type StudentReport } from '../../grading/report.ts';
import type { Student } from '../find-class.ts';
import type { Override } from '../overrides.ts';

export function studentReport(
  student: Student,
  exercises: readonly ExerciseReport[],
  overrides: readonly Override[],
  options: Pick<Report, 'seed' | 'engine'>,
): StudentReport {
  const own = overrides.filter((override) => override.student === student);
  const final = exercises.map((report) => {
    const override = own.find(({ exercise }) => exercise === report.id);
    return override ? overridden(report, override) : report;
  });
  const { name, lmsId } = student;
  return { student: student.student, ...(name && { name }), ...(lmsId && { lmsId }), ...buildReport(final, options) };
}

/** The checks keep their verdicts. What was ungraded no longer is. */
function overridden(report: ExerciseReport, { score, comment }: Override): ExerciseReport {
  const scored = {
    ...report,
    score,
    overridden: true as const,
    ...(comment && { notes: [comment, ...(report.notes ?? [])] }),
  };
  if (report.status !== 'ungraded') return scored;
  const { error: _, ...settled } = scored;
  return { ...settled, status: score === report.maxScore ? 'passed' : 'failed' };
}
