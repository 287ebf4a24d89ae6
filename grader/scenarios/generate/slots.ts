import { DAY } from '../../model/time.ts';
import type { Slot } from './draft.ts';
import { ParentPicker, requiredParents } from './parent-picker.ts';
import type { Recipe, TableRecipe } from './recipe.ts';
import type { Workshop } from './row-maker.ts';

/** The stretch of time that a run of rows falls in. */
export interface Period {
  readonly start: number;
  readonly length: number;
}

/** How far outside its period a row may lie, to be a gap or a day from another. */
export function marginOf({ gaps, tick }: Recipe): number {
  return Math.max(2 * Math.max(...gaps), DAY) + tick;
}

/**
 * Places a table's rows in time, many of them on a boundary, and returns them in order of arrival.
 * With `visitAll`, further rows refer to each fixed key of its parents.
 */
export function placeSlots(
  table: TableRecipe,
  count: number,
  period: Period,
  visitAll: boolean,
  shop: Workshop,
): Slot[] {
  const { recipe, random } = shop;
  const { tick, gaps } = recipe;
  const { name } = table.table;
  const upTo = (length: number): number => random.below(Math.ceil(length / tick)) * tick;
  const picker = new ParentPicker(table, shop);
  const visits = visitAll ? picker.visits() : [];
  const offsets = offsetsOf(recipe, upTo);
  const margin = marginOf(recipe);
  const slots: Slot[] = [];
  const taken = new Set<number>();

  for (let i = 0; i < count + visits.length; i++) {
    const visit = visits[i - count];
    const placement = random.deal(`${name} placement`, table.columns.some(({ link }) => link) ? CHILD : ROOT);
    const twin = placement === 'twin' && slots.length > 0 ? random.pick(slots) : undefined;
    const parents = picker.pick(visit ?? twin?.parents, visit === undefined);
    if (!parents) continue;

    let time = period.start + upTo(period.length);
    if (twin) {
      time = twin.time + random.deal(`${name} twin`, offsets.twin)();
    } else if (placement === 'linked' && parents.size > 0) {
      const [parent, draft] = random.pick([...parents]);
      time = draft.time + random.deal(`${name} after ${parent}`, offsets.linked)();
    } else if (placement === 'edge') {
      const gap = random.deal(`${name} gap`, gaps);
      time = Math.floor(time / gap) * gap + random.deal(`${name} edge`, [0, 0, -tick, tick]);
    }
    if (time < period.start - margin || time > period.start + period.length + margin) time = period.start;
    time = Math.max(time, ...requiredParents(table, parents).map((draft) => draft.time));
    while (!table.ties && taken.has(time)) time += tick;
    taken.add(time);

    const slack = Math.max(0, Math.ceil(table.slack / tick) - 1) * tick;
    const arrival = time + random.deal(`${name} arrival`, [0, 0, slack, upTo(slack)]);
    slots.push({ time, arrival, parents, family: twin?.family ?? {}, visits: visit !== undefined });
  }
  return slots.sort((a, b) => a.arrival - b.arrival);
}

/** Spreads rows evenly over a period, in time order. Each refers to a row of every parent, and takes none back. */
export function crowdSlots(table: TableRecipe, count: number, period: Period, shop: Workshop): Slot[] {
  const { tick } = shop.recipe;
  const picker = new ParentPicker(table, shop);
  const drafts = Array.from({ length: count }, (_, index) => {
    const parents = picker.pick(undefined, false);
    const even = period.start + Math.floor((index * period.length) / count / tick) * tick;
    return parents ? [{ parents, time: Math.max(even, ...[...parents.values()].map(({ time }) => time)) }] : [];
  });
  const least = table.ties && table.key.length === 0 ? 0 : tick;
  let last = Number.NEGATIVE_INFINITY;
  return drafts
    .flat()
    .sort((a, b) => a.time - b.time)
    .map(({ parents, time }) => {
      last = Math.max(time, last + least);
      return { time: last, arrival: last, parents, family: {}, visits: true, adds: true };
    });
}

/** A row lies by the row that it refers to, by an earlier row of its table, at the edge of a gap, or anywhere. */
const ROOT = ['twin', 'twin', 'edge', 'edge', 'free', 'free', 'free'] as const;
const CHILD = ['linked', 'linked', 'linked', 'linked', 'linked', 'linked', 'twin', 'twin', 'edge', 'free'] as const;

type Offset = () => number;

function offsetsOf({ gaps, tick }: Recipe, upTo: (length: number) => number): Record<'linked' | 'twin', Offset[]> {
  const exactly = (...offsets: number[]): Offset[] => offsets.map((offset) => () => offset);
  return {
    linked: [
      ...exactly(0, 0, 0, tick, -tick, -tick),
      ...gaps.flatMap((gap) => [
        ...exactly(gap, gap, gap + tick, gap + tick, gap - tick, -gap, -gap - tick, tick - gap, 2 * gap),
        () => upTo(gap),
        () => upTo(gap),
        () => -upTo(gap),
      ]),
    ],
    twin: [...exactly(0, 0, 0, tick, -tick, DAY), ...gaps.flatMap((gap) => exactly(gap, gap + tick, gap - tick))],
  };
}
