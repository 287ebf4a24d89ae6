import type { Exercise, Scenario } from '../course/exercise.ts';
import { generateScenarios } from './generate/scenarios.ts';

/** Written, then generated, then hidden. */
export function scenariosOf({ spec, rubric }: Exercise, seed: number): Scenario[] {
  return [...spec.scenarios, ...generateScenarios(spec, seed), ...(rubric?.hidden ?? [])];
}
