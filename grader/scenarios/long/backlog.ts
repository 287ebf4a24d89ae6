import { Random } from '../../model/random.ts';
import type { InputEvent } from '../../model/table.ts';
import { recipeOf, roundUp } from '../generate/recipe.ts';
import { periodLength, Stream, shareOf } from '../generate/stream.ts';
import { perSeed } from '../memo.ts';
import type { World } from '../search/world.ts';
import { strideOf, waitsOf } from './rounds.ts';

export const USUAL_BACKLOG = 288;

/** The rows of each other table that then look for their matches. */
const FOLLOWER_ROWS = 40;

const usual = perSeed((world: World, seed) => makeBacklogs(world, seed, USUAL_BACKLOG));

/**
 * Each table in turn runs far ahead of the others, so a right answer must hold that many rows. A cap on the size of
 * state, which looks bounded on a steady stream, loses rows here.
 */
export function backlogs(world: World, seed: number, rows: number): Promise<InputEvent[]> {
  return rows === USUAL_BACKLOG ? usual(world, seed) : makeBacklogs(world, seed, rows);
}

async function makeBacklogs(world: World, seed: number, rows: number): Promise<InputEvent[]> {
  const recipe = await recipeOf(world.spec);
  const [stream, random] = [new Stream(recipe), new Random(`${seed} backlog`)];
  const [gap, waits] = [Math.max(...recipe.gaps), waitsOf(world, recipe)];
  let start = roundUp(recipe.start, recipe.tick);
  const moveOn = (length: number): void => {
    const stride = strideOf(recipe, length, rows);
    start += stride;
    if (waits[0]) stream.wait(stride - length, waits[0]);
  };

  if (waits.length > 0) {
    // The clock stands still in a backlog, and a steady round is too few rows to tell a TTL that is a little off.
    const period = { start, length: periodLength(recipe, gap, rows) };
    stream.add({ period, random, rows: shareOf(recipe, rows), lag: () => 0, waits, late: false });
    moveOn(period.length);
  }
  // A lone table has no other to run ahead of, so its rows crowd into one gap.
  const length = recipe.tables.length > 1 ? periodLength(recipe, gap, rows) : gap;
  for (const leader of recipe.tables) {
    stream.add({
      period: { start, length },
      random,
      rows: (table) => (table === leader ? rows : FOLLOWER_ROWS),
      lag: (table) => (table === leader ? 0 : strideOf(recipe, length, rows)),
      waits: [],
      late: false,
    });
    moveOn(length);
  }
  return stream.events;
}
