import type { Scenario } from '../course/exercise.ts';
import type { InputEvent } from '../model/table.ts';
import { validChanges, type WholeChange, wholeChanges } from './changes.ts';
import { recipeOf } from './generate/recipe.ts';
import { SHRINK_EVENTS } from './limits.ts';
import type { GeneratingSpec } from './written.ts';

/**
 * Takes events out of a failing scenario of our making, until no single change more can go or the work is used up.
 * What is left is a valid input, made of the same event objects in the same order.
 * The same verdicts always give the same result.
 */
export async function shrink(
  spec: GeneratingSpec,
  scenario: Scenario,
  stillFails: (events: readonly InputEvent[]) => Promise<boolean>,
): Promise<readonly InputEvent[]> {
  const all = wholeChanges(spec, scenario.events);
  const valid = validChanges(await recipeOf(spec));
  const numbers = new Map(all.map((change, index) => [change, index]));
  let work = 0;
  const tried = new Set<string>();
  let smallest: readonly WholeChange[] = all;

  const accept = async (changes: readonly WholeChange[]): Promise<boolean> => {
    work += changes.length;
    if (work > SHRINK_EVENTS) return false;
    const candidate = valid(changes);
    const key = candidate.map((change) => numbers.get(change)).join();
    if (candidate.length === 0 || tried.has(key)) return false;
    tried.add(key);
    if (!(await stillFails(candidate.flat()))) return false;
    smallest = candidate;
    return true;
  };

  /** Drops as many changes from one end as bisection finds it can. */
  const trim = async (keep: (changes: readonly WholeChange[], count: number) => WholeChange[]): Promise<void> => {
    const changes = smallest;
    for (let [passes, fails] = [0, changes.length]; fails - passes > 1; ) {
      const middle = (passes + fails) >> 1;
      if (await accept(keep(changes, middle))) fails = middle;
      else passes = middle;
    }
  };

  const dropRuns = async (size: number): Promise<void> => {
    for (let end = smallest.length; end > 0 && work <= SHRINK_EVENTS; end = Math.min(end - size, smallest.length)) {
      await accept(smallest.filter((_, index) => index < end - size || index >= end));
    }
  };

  // The earliest failure has the least history behind it.
  await trim((changes, count) => changes.slice(0, count));
  await trim((changes, count) => changes.slice(-count));
  for (let size = smallest.length >> 1; size > 1; size = Math.min(size, smallest.length) >> 1) await dropRuns(size);
  for (let before = Number.POSITIVE_INFINITY; smallest.length < before; ) {
    before = smallest.length;
    await dropRuns(1);
  }
  return smallest.flat();
}

/** An input without the changes that some of its events belong to, and without those that need them. */
export async function without(
  spec: GeneratingSpec,
  events: readonly InputEvent[],
  unwanted: readonly InputEvent[],
): Promise<InputEvent[]> {
  const kept = wholeChanges(spec, events).filter((change) => !change.some((event) => unwanted.includes(event)));
  return validChanges(await recipeOf(spec))(kept).flat();
}
