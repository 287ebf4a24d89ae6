import { at } from '../model/arrays.ts';
import { rowToJson } from '../model/format.ts';
import { type Column, isFloating } from '../model/types.ts';
import { type Row, rowKey, type Value } from '../model/values.ts';
import type { JsonRow, RowDifference } from './finding.ts';

const TOLERANCE = 1e-9;

/** Of each of missing, extra and changed. */
const SHOWN_ROWS = 100;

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
  let unmatched = cancel({ missing: expected, extra: actual }, rowKey, () => true);
  const floating = columns.map(({ type }) => isFloating(type));
  if (floating.includes(true)) {
    const exactPart = (row: Row): string => rowKey(row.filter((_, index) => !floating[index]));
    unmatched = cancel(unmatched, exactPart, (a, b) =>
      a.every((value, i) => !floating[i] || close(value, b[i] ?? null)),
    );
  }
  return unmatched.missing.length + unmatched.extra.length > 0 ? unmatched : undefined;
}

/** Pairs a missing row with the extra one that is most likely the same row gone wrong. */
export function describeDifference({ missing, extra }: Unmatched, columns: readonly Column[]): RowDifference {
  const [lost, spare] = [missing.slice(0, 2 * SHOWN_ROWS), extra.slice(0, 2 * SHOWN_ROWS)];
  const candidates = lost.flatMap((expected, i) =>
    spare.map((actual, j) => ({ i, j, score: likeness(expected, actual) })),
  );
  const partners = new Map<number, number>();
  const taken = new Set<number>();
  for (const { i, j } of candidates.filter(({ score }) => score >= 1).sort((a, b) => b.score - a.score)) {
    if (partners.has(i) || taken.has(j) || partners.size === SHOWN_ROWS) continue;
    partners.set(i, j);
    taken.add(j);
  }
  const json = (row: Row): JsonRow => rowToJson(row, columns);
  const shown = {
    missing: lost
      .filter((_, i) => !partners.has(i))
      .slice(0, SHOWN_ROWS)
      .map(json),
    extra: spare
      .filter((_, j) => !taken.has(j))
      .slice(0, SHOWN_ROWS)
      .map(json),
    changed: [...partners]
      .sort(([a], [b]) => a - b)
      .map(([i, j]) => ({ expected: json(at(lost, i)), actual: json(at(spare, j)) })),
  };
  const omitted = missing.length + extra.length - shown.missing.length - shown.extra.length - 2 * partners.size;
  return { columns: columns.map(({ name }) => name), ...shown, ...(omitted > 0 && { omitted }) };
}

/** At least 1 where the first column, which mostly names the row, agrees, or where most of the others do. */
function likeness(a: Row, b: Row): number {
  const same = a.map((value, index) => value === b[index]);
  const share = same.filter(Boolean).length / same.length;
  if (same[0]) return 2 + share;
  return share > 0.5 ? 1 + share : 0;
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

function close(a: Value, b: Value): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== 'number' || typeof b !== 'number' || !Number.isFinite(a - b)) return false;
  // Nothing is relatively close to 0, yet a sum whose terms were all retracted keeps a trace of them.
  return Math.abs(a - b) <= TOLERANCE * (a === 0 || b === 0 ? 1 : Math.max(Math.abs(a), Math.abs(b)));
}
