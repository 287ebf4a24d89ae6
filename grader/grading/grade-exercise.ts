import type { Exercise, ReplaySpec, Spec, Submission } from '../course/exercise.ts';
import { InvalidSubmission } from '../model/errors.ts';
import { describeError } from './errors.ts';
import { scoredReport, unscoredReport } from './exercise-report.ts';
import { harmlessly } from './harmlessly.ts';
import type { GradeOptions } from './options.ts';
import type { ExerciseReport, ReportedError } from './report.ts';
import { checkEverySink } from './sinks.ts';

/** Whatever the submission does ends in a report. It rejects only with a `UsageError`, where the course is at fault. */
export async function gradeExercise(
  exercise: Exercise,
  submission: Submission | undefined,
  options: GradeOptions = {},
): Promise<ExerciseReport> {
  if (!submission) return unscoredReport(exercise, undefined, 'missing', missingError(exercise.id, exercise.spec));
  const report = await gradeSubmission(exercise, submission, options);
  return options.timelines && submission.text ? { ...report, source: submission.text } : report;
}

async function gradeSubmission(
  exercise: Exercise,
  submission: Submission,
  options: GradeOptions,
): Promise<ExerciseReport> {
  try {
    return scoredReport(exercise, submission, await checkEverySink(exercise, submission, options));
  } catch (thrown) {
    const { status, error } = describeError(thrown, submission);
    const illustration = thrown instanceof InvalidSubmission && (await illustrate(exercise.spec, thrown));
    const message = illustration ? `${error.message} ${illustration}` : error.message;
    return unscoredReport(exercise, submission, status, { ...error, message });
  }
}

async function illustrate(spec: Spec, refusal: InvalidSubmission): Promise<string | undefined> {
  const { explainRefusal } = await import('../diagnosis/refusal.ts');
  return harmlessly(() => explainRefusal(spec, refusal));
}

export function missingError(id: string, { accepts }: ReplaySpec): ReportedError {
  const names = accepts.map((language) => `submission.${language}`).join(' or ');
  return { message: `No answer was found for ${id}. Write it in ${names}, in the exercise's folder.`, code: 'missing' };
}
