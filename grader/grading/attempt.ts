import type { Exercise, Scenario, Submission } from '../course/exercise.ts';
import type { Program } from '../model/engine.ts';
import type { GradeOptions } from './options.ts';

/** One submission to one exercise, accepted by an engine and ready to replay. */
export interface Attempt {
  readonly exercise: Exercise;
  readonly submission: Submission;
  readonly program: Program;
  readonly options: GradeOptions;
}

/** Whether nothing of a scenario may reach the report. */
export function isSecret({ origin }: Scenario, { reveal }: GradeOptions): boolean {
  return origin === 'hidden' && !reveal;
}
