import { at } from '../../model/arrays.ts';
import { DAY } from '../../model/time.ts';
import type { Value } from '../../model/values.ts';
import type { Draft, Slot } from './draft.ts';
import type { Random } from './random.ts';
import type { Recipe, TableRecipe } from './recipe.ts';

/** The stretch of time that a run of rows falls in. */
export interface Period {
  readonly start: number;
  readonly length: number;
}

/** How far outside its period a row may lie, to be a gap or a day from another. */
export function marginOf({ gaps, tick }: Recipe): number {
  return Math.max(2 * Math.max(...gaps), DAY) + tick;
}

/** Places a table's rows in time, many of them on a boundary. Returns them in order of arrival. */
export function placeSlots(
  recipe: Recipe,
  table: TableRecipe,
  count: number,
  period: Period,
  drafts: ReadonlyMap<string, readonly Draft[]>,
  random: Random,
): Slot[] {
  const { tick, gaps } = recipe;
  const { name } = table.table;
  const upTo = (length: number): number => random.below(Math.ceil(length / tick)) * tick;
  const nextParents = parentPicker(table, drafts, random);
  const offsets = offsetsOf(recipe, upTo);
  const margin = marginOf(recipe);
  const slots: Slot[] = [];
  const taken = new Set<number>();

  for (let i = 0; i < count; i++) {
    const placement = random.deal(`${name} placement`, table.columns.some(({ link }) => link) ? CHILD : ROOT);
    const twin = placement === 'twin' && slots.length > 0 ? random.pick(slots) : undefined;
    const { parents, required } = nextParents(twin?.parents);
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
    time = Math.max(time, ...required.map((draft) => draft.time));
    while (!table.ties && taken.has(time)) time += tick;
    taken.add(time);

    const slack = Math.max(0, Math.ceil(table.slack / tick) - 1) * tick;
    const arrival = time + random.deal(`${name} arrival`, [0, 0, slack, upTo(slack)]);
    slots.push({ time, arrival, parents, family: twin?.family ?? {} });
  }
  return slots.sort((a, b) => a.arrival - b.arrival);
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

interface Parents {
  /** Undefined where no row can be made: it must match, and there is nothing left to match. */
  readonly parents?: ReadonlyMap<string, Draft>;
  /** Those that must come first. */
  readonly required: readonly Draft[];
}

/** Chooses the rows that each new row refers to. A twin keeps those of its sibling where it may. */
function parentPicker(
  table: TableRecipe,
  drafts: ReadonlyMap<string, readonly Draft[]>,
  random: Random,
): (inherited: ReadonlyMap<string, Draft> | undefined) => Parents {
  const links = table.columns.flatMap(({ link }) => link ?? []);
  const pools = [...new Set(links.map(({ parent }) => parent))].map((parent) => {
    const own = links.filter((link) => link.parent === parent);
    const [unique, misses] = [own.find((link) => link.unique), own.every((link) => link.misses)];
    // A row at the very time of a delete is a boundary too.
    const rows = (drafts.get(parent) ?? []).filter((draft) => misses || !draft.deletes);
    const byValue = (column: number): Map<Value | undefined, Draft> => new Map(rows.map((d) => [d.row[column], d]));
    return { parent, unique, misses, rows: unique ? [...byValue(unique.column).values()] : rows };
  });
  return (inherited) => {
    const parents = new Map<string, Draft>();
    const required: Draft[] = [];
    for (const { parent, unique, misses, rows } of pools) {
      if (misses && (rows.length === 0 || random.oneIn(`${table.table.name} misses ${parent}`, 8))) continue;
      if (rows.length === 0) return { required };
      const index = random.below(rows.length);
      const draft = unique ? at(rows.splice(index, 1), 0) : (inherited?.get(parent) ?? at(rows, index));
      parents.set(parent, draft);
      if (!misses) required.push(draft);
    }
    return { parents, required };
  };
}
