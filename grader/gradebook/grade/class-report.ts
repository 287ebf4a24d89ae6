import { buildReport, type ExerciseReport, type Report, type StudentReport } from '../../grading/report.ts';
import { toCents } from '../points.ts';
import type { Entrant } from '../read-class.ts';
import { lateDeductions } from '../term/late.ts';
import { withOverride } from '../term/overrides.ts';

/** What the checks gave, then the overrides, then the deductions. */
export function studentReport(
  entrant: Entrant,
  grades: readonly ExerciseReport[],
  options: Pick<Report, 'seed' | 'engine'> & { readonly assignment?: string | undefined },
): StudentReport {
  const { student, name, participantId, group, time, deadline, overrides } = entrant;
  const overridden = grades.map((grade) => {
    const override = overrides.get(grade.id);
    return override ? withOverride(grade, override) : grade;
  });
  const { exercises, ...totals } = buildReport(overridden, options);
  const score = toCents(totals.score);
  const isOpen = exercises.some((exercise) => exercise.score === null);
  const deductions =
    deadline && time !== undefined && !isOpen ? lateDeductions({ ...totals, score }, time, deadline) : [];
  const lmsId = entrant.lmsId ?? participantId;
  return {
    student,
    ...(name && { name }),
    ...(lmsId && { lmsId }),
    ...(participantId && { participantId }),
    ...(group && { group }),
    ...(options.assignment && { assignment: options.assignment }),
    ...(time !== undefined && { handedIn: new Date(time).toISOString() }),
    ...totals,
    score,
    ...(deductions.length > 0 && { deductions }),
    final: isOpen ? null : toCents(deductions.reduce((left, { points }) => left - points, score)),
    exercises,
  };
}
