// The library: all that `import … from 'rowkind'` gives.
import { findExercises, loadExercise } from './course/load.ts';
import { submissionFrom } from './course/submission.ts';
import { gradeExercise } from './grading/grade-exercise.ts';
import { gradeFolders } from './grading/grade-folders.ts';
import { replayFolder } from './grading/replay-folder.ts';
import { buildReport, type Report } from './grading/report.ts';
import { UsageError } from './model/errors.ts';
import { type Replay, replayJson } from './report/replay-json.ts';
import { errorText } from './report/text/finding.ts';

export type { Finding, RowDifference, Timeline } from './checks/finding.ts';
export type { CheckReport, ExerciseReport, ExerciseStatus, Report, ReportedError } from './grading/report.ts';
export type * from './sandbox/api.ts';
export { type Replay, UsageError };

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
  checkSeed(seed);
  const folders = findExercises([exercise]);
  if (typeof submission !== 'object') return gradeFolders(folders, { submission, rubrics, seed, engine, reveal });

  const [folder, another] = folders;
  if (folder === undefined || another)
    throw new UsageError(`${submission.file} can answer only one exercise. Name that one.`);
  const answer = submissionFrom(submission.file, submission.text);
  const report = await gradeExercise(loadExercise(folder, { rubrics }), answer, { seed, engine, reveal });
  return buildReport([report], { seed, engine });
}

/** The same as the flags of `grade replay`. */
export interface ReplayOptions extends Omit<GradeOptions, 'reveal'> {
  /** The default is the first written one. */
  readonly scenario?: string;
  /** Events as a spec holds them, such as `{ table: 'clicks', row: ['x'] }`, or the path of a YAML or CSV file. */
  readonly input?: string | readonly object[];
  /** Needed where the query writes to several tables. */
  readonly sink?: string;
  /** Adds `steps`, with the state and timers after every event. */
  readonly state?: boolean;
}

/**
 * Replays one scenario, and gives what `grade replay --format json` prints. It is made for unit tests, so it rejects
 * where the submission cannot run, with the `ReportedError` as the `cause`.
 */
export async function replay(exercise: string, options: ReplayOptions = {}): Promise<Replay> {
  const { submission: given, input } = options;
  checkSeed(options.seed);
  const [folder, another] = findExercises([exercise]);
  if (folder === undefined || another) throw new UsageError(`${exercise} holds several exercises. Name one.`);
  const { submission, replayed } = await replayFolder(folder, {
    ...options,
    submission: typeof given === 'object' ? submissionFrom(given.file, given.text) : given,
    batch: input === undefined ? undefined : 'final',
  });
  if (replayed.error) throw new Error(errorText(replayed.error, submission?.file), { cause: replayed.error });
  if (replayed.sinks)
    throw new UsageError(
      `The query writes to several tables. Give one as \`sink\`: ${Object.keys(replayed.sinks).join(', ')}.`,
    );
  return replayJson(replayed);
}

function checkSeed(seed: number | undefined): void {
  if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0)) {
    throw new UsageError('The seed must be a whole number, 0 or more.');
  }
}
