import type { Exercise, Submission } from '../../course/exercise.ts';
import { unscoredReport } from '../../grading/exercise-report.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import type { Work } from '../answers/choose.ts';

/** The report on what a student handed in. Only a submission goes to `grade`. */
export async function gradeWork(
  exercise: Exercise,
  work: Work | undefined,
  grade: (submission: Submission) => Promise<ExerciseReport>,
): Promise<ExerciseReport> {
  if (work && 'submission' in work) return grade(work.submission);
  if (work && 'doubt' in work)
    return unscoredReport(exercise, undefined, 'ungraded', { message: work.doubt, code: 'unclear-submission' });
  const message = work ? `${work.starter} is still the starter.` : `Nothing was handed in for ${exercise.id}.`;
  return unscoredReport(exercise, undefined, 'missing', { message, code: 'missing' });
}
