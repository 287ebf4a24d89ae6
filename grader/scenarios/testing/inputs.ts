import type { Scenario, Spec } from '../../course/exercise.ts';
import { submissionFrom } from '../../course/submission.ts';
import type { InputEvent } from '../../model/table.ts';
import { backlogs, USUAL_BACKLOG } from '../long/backlog.ts';
import { steadyStreams } from '../long/shapes.ts';
import { aimOf } from '../search/aim.ts';
import { inputOf } from '../search/inputs.ts';
import { probesFor } from '../search/plan.ts';
import { worldOf } from '../search/world.ts';

/** Every input of the state check, the usual steady stream first. */
export async function longStreams(spec: Spec, seed: number): Promise<InputEvent[][]> {
  const world = await worldOf(spec);
  const steady = await steadyStreams(world, seed, []);
  return [...steady.map((stream) => stream.take(12).events), await backlogs(world, seed, USUAL_BACKLOG)];
}

/** Every input that the search would try on an answer with this text, with its numbers at their largest. */
export async function searchedInputs(spec: Spec, seed: number, text: string): Promise<Scenario[]> {
  const world = await worldOf(spec);
  const aim = await aimOf(world, submissionFrom('answer.sql', text), { columns: [] });
  const inputs: Scenario[] = [];
  for await (const probe of probesFor(world, aim, async () => true)) inputs.push(inputOf(world, seed, probe));
  return inputs;
}
