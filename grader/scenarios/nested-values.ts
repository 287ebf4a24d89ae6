// Arrays, maps and rows are made from values for the flat parts inside them.

import { at } from '../model/arrays.ts';
import { type Column, type DataType, isMapping } from '../model/types.ts';
import { distinctValues, type Entry, isList, type Mapping, mappingOf, type Value } from '../model/values.ts';

/** The values to use in one flat part, given those that the samples hold there. Any NULL among them is used too. */
export type PartValues = (part: Column, held: readonly Value[]) => readonly Value[];

/**
 * Nested values that between them hold every value of every part: alone and beside others, repeated, and in another
 * order. NULLs and empty collections come where a sample has one, or with `edges` wherever the type allows.
 */
export function nestedValues(type: DataType, samples: readonly Value[], valuesOf: PartValues, edges: boolean): Value[] {
  const present = samples.filter((sample) => sample !== null);
  const pools = (type.parts ?? []).map((part, index) => {
    if (type.kind === 'MULTISET' && index === 1) return [1, 2, 1, 3];
    const held = present.flatMap((sample) => partsAt(sample, type, index));
    const values = part.type.parts ? nestedValues(part.type, held, valuesOf, edges) : valuesOf(part, held);
    // DuckDB has no NULL key.
    const mayBeNull = part.type.nullable && !(isMapping(type) && index === 0);
    // UNNEST drops a NULL row on Flink and keeps it in DuckDB, so the plain answer would fail on one.
    const wantsNull =
      (edges && !(type.kind === 'ARRAY' && part.type.kind === 'ROW')) || values.length === 0 || held.includes(null);
    return [...values.filter((value) => value !== null), ...(mayBeNull && wantsNull ? [null] : [])];
  });
  if (type.kind === 'ROW') return distinctValues(rowsOf(pools));
  const empty =
    edges || present.some((sample) => partsAt(sample, type, 0).length === 0) || pools.some((pool) => pool.length === 0);
  const groups = [...(empty ? [[]] : []), ...groupsOf(type.kind === 'ARRAY' ? at(pools, 0) : rowsOf(pools))];
  return distinctValues(type.kind === 'ARRAY' ? groups : groups.map((entries) => mappingOf(entries as Entry[])));
}

function partsAt(value: Value, { kind }: DataType, index: number): readonly Value[] {
  if (isList(value)) return kind === 'ROW' ? [value[index] ?? null] : value;
  return (value as Mapping).entries.map((entry) => entry[index] ?? null);
}

/** Every value of every field, twice. The second time each field is shifted, so that no field follows from another. */
function rowsOf(pools: readonly (readonly Value[])[]): Value[][] {
  const count = pools.some(({ length }) => length === 0) ? 0 : Math.max(0, ...pools.map(({ length }) => length));
  return Array.from({ length: 2 * count }, (_, row) =>
    pools.map((pool, field) => pool[((row % count) + (row < count ? 0 : field)) % pool.length] ?? null),
  );
}

/** The items in runs of one to three, then the first two in each order, and with a repeat. */
function groupsOf(items: readonly Value[]): Value[][] {
  const groups: Value[][] = [];
  for (let start = 0; start < items.length; start += groups.at(-1)?.length ?? 1) {
    groups.push(items.slice(start, start + 1 + (groups.length % 3)));
  }
  const [a, b = a] = items;
  return a === undefined || b === undefined ? groups : [...groups, [a, b], [b, a], [a, b, a]];
}
