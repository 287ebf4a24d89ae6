import { arrayOf, type Column, type DataType, isFloating, isMapping, itemType, rowOf } from './types.ts';
import { compareValues, isList, type Mapping, type Row, rowKey, sameRow, sameValue, type Value } from './values.ts';

const TOLERANCE = 1e-9;

export interface Unmatched {
  readonly missing: readonly Row[];
  readonly extra: readonly Row[];
}

/** Compares two multisets of rows that are conformed to the same columns. Undefined where they agree. */
export function compareRows(
  expected: readonly Row[],
  actual: readonly Row[],
  columns: readonly Column[],
): Unmatched | undefined {
  if (sameMultiset(expected, actual)) return undefined;
  let unmatched = cancel({ missing: expected, extra: actual }, rowKey, () => true);
  const floating = columns.map(({ type }) => holdsFloating(type));
  if (floating.includes(true)) {
    const exactPart = (row: Row): string => rowKey(row.filter((_, index) => !floating[index]));
    unmatched = cancel(unmatched, exactPart, (a, b) =>
      columns.every(({ type }, i) => !floating[i] || close(a[i] ?? null, b[i] ?? null, type)),
    );
  }
  return unmatched.missing.length + unmatched.extra.length > 0 ? unmatched : undefined;
}

/** One batch answer is held against many results, so its rows are counted once. */
const tallies = new WeakMap<readonly Row[], { readonly slots: Map<string, number>; readonly counts: number[] }>();

function sameMultiset(expected: readonly Row[], actual: readonly Row[]): boolean {
  if (expected.length !== actual.length) return false;
  if (actual.every((row, index) => sameRow(row, expected[index] ?? []))) return true;
  let tally = tallies.get(expected);
  if (!tally) {
    tally = { slots: new Map(), counts: [] };
    for (const key of expected.map(rowKey)) {
      const slot = tally.slots.get(key) ?? tally.counts.length;
      tally.slots.set(key, slot);
      tally.counts[slot] = (tally.counts[slot] ?? 0) + 1;
    }
    tallies.set(expected, tally);
  }
  const left = tally.counts.slice();
  for (const row of actual) {
    const slot = tally.slots.get(rowKey(row)) ?? -1;
    if (!left[slot]) return false;
    left[slot]--;
  }
  return true;
}

/** Removes the pairs that have the same key and match. */
function cancel(
  { missing, extra }: Unmatched,
  keyOf: (row: Row) => string,
  match: (a: Row, b: Row) => boolean,
): Unmatched {
  const groups = new Map<string, Row[]>();
  for (const row of missing) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  const spare = extra.filter((row) => {
    const group = groups.get(keyOf(row)) ?? [];
    const index = group.findLastIndex((other) => match(other, row));
    if (index >= 0) group.splice(index, 1);
    return index < 0;
  });
  return { missing: [...groups.values()].flat(), extra: spare };
}

function holdsFloating(type: DataType): boolean {
  return isFloating(type) || (type.parts ?? []).some((part) => holdsFloating(part.type));
}

function close(a: Value, b: Value, type: DataType): boolean {
  if (sameValue(a, b)) return true;
  if (isList(a) && isList(b)) {
    return a.length === b.length && a.every((item, i) => close(item, b[i] ?? null, itemType(type, i)));
  }
  if (isMapping(type) && a !== null && b !== null) {
    const [left, right] = [a, b].map((side) => (side as Mapping).entries.toSorted(compareValues));
    return close(left ?? [], right ?? [], arrayOf(rowOf(type.parts ?? [])));
  }
  if (!isFloating(type) || typeof a !== 'number' || typeof b !== 'number' || !Number.isFinite(a - b)) return false;
  // Nothing is relatively close to 0, yet a sum whose terms were all retracted keeps a trace of them.
  return Math.abs(a - b) <= TOLERANCE * (a === 0 || b === 0 ? 1 : Math.max(Math.abs(a), Math.abs(b)));
}
