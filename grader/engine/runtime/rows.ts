import { compareValues, type FlatValue, pick, type Row, rowKey, type Value, valueKey } from '../../model/values.ts';
import type { SortKey } from '../../sql/plan/node.ts';

/** Stands for some columns of a row in a Map. */
export type Key = FlatValue;

export type KeySelector = (row: Row) => Key;

/** A single column is its own key, which spares a string for each row. */
export function keySelector(columns: readonly number[]): KeySelector {
  const [only] = columns;
  if (only === undefined) return () => null;
  return columns.length === 1 ? (row) => valueKey(row[only] ?? null) : (row) => rowKey(pick(row, columns));
}

export function rowComparator(order: readonly SortKey[]): (a: Row, b: Row) => number {
  return (a, b) => {
    for (const { column, descending, nullsFirst } of order) {
      const x = a[column] ?? null;
      const y = b[column] ?? null;
      if (x === y) continue;
      if (x === null || y === null) return (x === null) === nullsFirst ? -1 : 1;
      const sign = compareValues(x, y);
      if (sign !== 0) return descending ? -sign : sign;
    }
    return 0;
  };
}

export function concat(left: Row, right: Row): Row {
  const row = new Array<Value>(left.length + right.length);
  for (let i = 0; i < left.length; i++) row[i] = left[i] ?? null;
  for (let i = 0; i < right.length; i++) row[left.length + i] = right[i] ?? null;
  return row;
}

export function nulls(count: number): Row {
  return new Array<Value>(count).fill(null);
}

/** Most of Flink's operators read a time attribute without a test for NULL, and so take NULL for 1970. */
export function timeAt(row: Row, column: number): number {
  const time = row[column];
  return typeof time === 'number' ? time : 0;
}
