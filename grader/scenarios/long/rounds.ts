// The long streams of the state check are made of rounds: runs of rows that follow each other in time.
import { greatestCommonDivisor } from '../../model/divisor.ts';
import { DAY } from '../../model/time.ts';
import { offBeatWait, type Recipe, roundUp } from '../generate/recipe.ts';
import { marginOf } from '../generate/slots.ts';
import type { World } from '../search/world.ts';

/** The units in which the wall clock follows the rows. With none, it stands still. */
export function waitsOf({ spec }: World, { waits, gaps }: Recipe): readonly number[] {
  if (spec.state?.clock !== 'running') return [];
  return waits.length > 0 ? waits : [offBeatWait(gaps)];
}

/** From the start of one round to that of the next: clear of it, and in step with the gaps and with the day. */
export function strideOf(recipe: Recipe, length: number, rows: number): number {
  const { gaps, tick, tables } = recipe;
  const longest = Math.max(DAY, ...gaps);
  const beat = [...gaps, DAY].reduce((sofar, gap) => {
    const both = (sofar / greatestCommonDivisor(sofar, gap)) * gap;
    return both <= 100 * longest ? both : sofar;
  }, tick);
  const delay = Math.max(...tables.map(({ table }) => table.watermark?.delay ?? 0));
  // Rows that may not tie are moved on a tick each.
  return roundUp(length + 2 * marginOf(recipe) + delay + tables.length * rows * tick, beat);
}
