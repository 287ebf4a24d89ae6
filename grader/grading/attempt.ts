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

/** A message about a scenario. For a searched one it goes on to say why the exercise allows that input. */
export async function withReason({ exercise, options }: Attempt, scenario: Scenario, message: string): Promise<string> {
  if (!scenario.searched) return message;
  if (!options.onTrial) return `${message} ${scenario.searched.allowed}`;
  const { missingPromise } = await import('../scenarios/search/missing-promise.ts');
  return `${message} ${scenario.searched.allowed} ${await missingPromise(exercise.spec, scenario)}`;
}
