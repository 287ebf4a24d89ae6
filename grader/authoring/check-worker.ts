import { checkExercise } from './check-exercise.ts';
import type { CheckOptions, Soundness } from './soundness.ts';

export interface CheckTask {
  readonly folder: string;
  readonly options: CheckOptions;
}

export default function check({ folder, options }: CheckTask): Promise<Soundness> {
  return checkExercise(folder, options);
}
