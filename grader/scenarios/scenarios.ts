import type { Exercise, Scenario } from '../course/exercise.ts';
import { generateScenarios } from './generate/scenarios.ts';

/** Written, then generated, then hidden. */
export async function scenariosOf({ spec, rubric }: Exercise, seed: number): Promise<Scenario[]> {
  return [...spec.scenarios, ...(await generateScenarios(spec, seed)), ...(rubric?.hidden ?? [])];
}
