import type { Transport } from '../flink/protocol.ts';
import { buildCase, type Case } from './case.ts';
import { compare, type Difference } from './compare.ts';
import type { Edit } from './generate/input.ts';
import type { Recipe } from './generate/query.ts';

export interface Found {
  readonly case: Case;
  readonly difference: Difference;
}

/** Takes away operators, extras and events for as long as the engines differ in the same aspect. */
export async function shrink(found: Found, transport: Transport): Promise<Found> {
  let smallest = found;

  async function accept(recipe: Recipe, edits: readonly Edit[]): Promise<boolean> {
    const candidate = buildCase(recipe, edits);
    if (!candidate || sizeOf(candidate) >= sizeOf(smallest.case)) return false;
    const difference = await compare(candidate, transport);
    if (difference.verdict !== 'differs' || difference.aspect !== found.difference.aspect) return false;
    smallest = { case: candidate, difference };
    return true;
  }

  async function simplify(): Promise<boolean> {
    for (const recipe of simpler(smallest.case.recipe)) if (await accept(recipe, smallest.case.edits)) return true;
    return false;
  }

  await accept(found.case.recipe, found.case.edits.slice(0, 1));
  while (await simplify());
  for (let size = smallest.case.edits.length >> 1; size > 0; size >>= 1) {
    for (let end = smallest.case.edits.length; end > 0; end -= size) {
      await accept(
        smallest.case.recipe,
        smallest.case.edits.filter((_, i) => i < end - size || i >= end),
      );
    }
  }
  return smallest;
}

function sizeOf({ sql, events }: Case): number {
  return sql.length + events.length;
}

function* simpler(recipe: Recipe): Generator<Recipe> {
  const { steps } = recipe;
  for (let i = steps.length - 1; i >= 0; i--) yield { ...recipe, steps: steps.toSpliced(i, 1) };
  yield { ...recipe, sink: undefined };
  yield { ...recipe, copy: undefined };
  yield { ...recipe, neutral: undefined };
  yield { ...recipe, ttl: false };
  yield { ...recipe, cdcDuplicates: false };
  yield { ...recipe, miniBatch: false };
  yield { ...recipe, zone: undefined };
  yield { ...recipe, declaration: undefined };
  for (const [i, step] of steps.entries()) yield { ...recipe, steps: steps.with(i, { ...step, plain: true }) };
}
