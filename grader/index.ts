// The library: all that `import … from 'rowkind'` gives.
import { findExercises, loadExercise } from './course/load.ts';
import { submissionFrom } from './course/submission.ts';
import { gradeExercise } from './grading/grade-exercise.ts';
import { gradeFolders } from './grading/grade-folders.ts';
import { buildReport, type Report } from './grading/report.ts';
import { UsageError } from './model/errors.ts';

export type { Finding, RowDifference, Timeline } from './checks/finding.ts';
export type { CheckReport, ExerciseReport, ExerciseStatus, Report, ReportedError } from './grading/report.ts';
export type * from './sandbox/api.ts';
export { UsageError };

/** The same as the command's flags. */
export interface GradeOptions {
  /** A file or a folder, or a file's name and its text. The default is each exercise's own folder. */
  readonly submission?: string | { readonly file: string; readonly text: string };
  readonly rubrics?: string;
  readonly seed?: number;
  readonly engine?: Report['engine'];
  readonly reveal?: boolean;
}

/**
 * Grades the exercise in a folder, or every exercise below it, and gives the report that `--format json` prints.
 * Whatever a submission does ends in the report. It rejects with a `UsageError` where the call or the course is at fault.
 */
export async function grade(exercise: string, options: GradeOptions = {}): Promise<Report> {
  const { submission, rubrics, seed, engine, reveal } = options;
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new UsageError('The seed must be a whole number, 0 or more.');
  }
  const folders = findExercises([exercise]);
  if (typeof submission !== 'object') return gradeFolders(folders, { submission, rubrics, seed, engine, reveal });

  const [folder, another] = folders;
  if (folder === undefined || another)
    throw new UsageError(`${submission.file} can answer only one exercise. Name that one.`);
  const answer = submissionFrom(submission.file, submission.text);
  const report = await gradeExercise(loadExercise(folder, { rubrics }), answer, { seed, engine, reveal });
  return buildReport([report], { seed, engine });
}
