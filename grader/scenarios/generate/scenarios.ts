import type { Scenario } from '../../course/exercise.ts';
import { Random } from '../../model/random.ts';
import { DAY } from '../../model/time.ts';
import { perSeed } from '../memo.ts';
import type { GeneratingSpec } from '../written.ts';
import { type Recipe, recipeOf, roundUp } from './recipe.ts';
import { periodLength, Stream, shareOf } from './stream.ts';

/** The scenarios that a spec's `generate` asks for. The same spec and seed give the same objects. */
export const generateScenarios: (spec: GeneratingSpec, seed: number) => Promise<readonly Scenario[]> = perSeed(
  async (spec, seed) => {
    if (!spec.generate) return [];
    const recipe = await recipeOf(spec);
    // One source for all of them, so that between them they use up its decks.
    const random = new Random(`${seed}`);
    return Array.from({ length: recipe.scenarios }, (_, index) => scenario(recipe, index, random));
  },
);

/** In gaps, for each step from a parent table to a child. A negative one has rows arrive before those they refer to. */
const LAGS = [0, -0.5, 0.5, -3, 0, 3];

function scenario(recipe: Recipe, index: number, random: Random): Scenario {
  const { tables, events, waits, disorder, tick } = recipe;
  const gap = random.deal('gap', recipe.gaps);
  const start = roundUp(recipe.start + (index % 2) * random.below(DAY), tick);
  const lag = (LAGS[index % LAGS.length] ?? 0) * gap;
  const stream = new Stream(recipe);
  stream.add({
    period: { start, length: periodLength(recipe, gap, events) },
    random,
    rows: shareOf(recipe, events),
    lag: (table) => tables.indexOf(table) * lag,
    waits,
    late: disorder,
  });
  return { name: `generated-${index + 1}`, origin: 'generated', events: stream.events, disorder };
}
