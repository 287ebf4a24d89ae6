import type { Spec } from '../../course/exercise.ts';
import type { InputEvent } from '../../model/table.ts';
import { backlogs, USUAL_BACKLOG } from '../long/backlog.ts';
import { steadyStreams } from '../long/shapes.ts';
import { worldOf } from '../search/world.ts';

/** Every input of the state check, the usual steady stream first. */
export async function longStreams(spec: Spec, seed: number): Promise<InputEvent[][]> {
  const world = await worldOf(spec);
  const steady = await steadyStreams(world, seed, []);
  return [...steady.map((stream) => stream.take(12).events), await backlogs(world, seed, USUAL_BACKLOG)];
}
