// Runs in a process of its own. It keeps the current exercise, and with it the generated scenarios and DuckDB's answers.
import type { Exercise, Submission } from '../../course/exercise.ts';
import { loadExercise } from '../../course/load.ts';
import { shareReplaysOn } from '../../engine/shared-replays.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import type { GradeOptions } from '../../grading/options.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import { UsageError } from '../../model/errors.ts';

export interface Job {
  readonly folder: string;
  readonly rubrics: string | undefined;
  readonly submission: Submission;
  readonly options: GradeOptions;
  /** Whether queries with one plan share their replays. */
  readonly share: boolean;
}

/** An error loses its class between processes, so the course's fault is a result. */
export type JobResult = { readonly report: ExerciseReport } | { readonly courseFault: string };

let exercise: Exercise | undefined;

export default async function runJob({ folder, rubrics, submission, options, share }: Job): Promise<JobResult> {
  try {
    if (exercise?.folder !== folder) exercise = loadExercise(folder, { rubrics });
    if (share) shareReplaysOn(exercise.spec.tables);
    return { report: await gradeExercise(exercise, submission, options) };
  } catch (error) {
    if (error instanceof UsageError) return { courseFault: error.message };
    throw error;
  }
}
