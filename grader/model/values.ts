import { distinctBy } from './arrays.ts';
import { millisOf, nanosOf, type Timestamp } from './time.ts';
import { type DataType, partType } from './types.ts';

/**
 * A value means nothing without its column's type:
 *
 * | type | held as |
 * | --- | --- |
 * | TINYINT, SMALLINT, INT, FLOAT, DOUBLE | number |
 * | BIGINT | bigint |
 * | DECIMAL | bigint, unscaled: 1.10 in DECIMAL(4, 2) is 110n |
 * | CHAR, VARCHAR | string |
 * | BINARY, VARBINARY | string, one character for each byte |
 * | DATE | number of days since 1970 |
 * | TIME | number of milliseconds since midnight |
 * | TIMESTAMP, TIMESTAMP_LTZ | number of milliseconds since 1970 in UTC; a finer one is a bigint: see `Timestamp` |
 * | intervals | number of milliseconds, or of months |
 * | ARRAY, ROW | array of values |
 * | MAP, MULTISET | `Mapping` |
 *
 * `===` and a Map tell nested values apart by identity. Use `sameValue` and `valueKey`.
 */
export type Value = FlatValue | NestedValue;

export type FlatValue = null | boolean | number | bigint | string;

export type NestedValue = Row | Mapping;

export type Row = readonly Value[];

export type Entry = readonly [key: Value, value: Value];

/** No two keys are the same. Their order is the one that Flink shows, and makes no difference to equality. */
export interface Mapping {
  readonly entries: readonly Entry[];
}

export function isList(value: Value): value is Row {
  return Array.isArray(value);
}

/** Of two entries with the same key, the later value stands, in the earlier one's place. */
export function mappingOf(entries: Iterable<Entry>): Mapping {
  const byKey = new Map<FlatValue, Entry>();
  for (const entry of entries) byKey.set(valueKey(entry[0]), entry);
  return { entries: [...byKey.values()] };
}

/** The same shape, with each value inside changed. `index` is the position of its type among the type's `parts`. */
export function mapParts(
  value: NestedValue,
  type: DataType,
  change: (part: Value, type: DataType, index: number) => Value,
): NestedValue {
  const changed = (part: Value, index: number): Value => change(part, partType(type, index), index);
  if (isList(value)) return value.map((item, index) => changed(item, type.kind === 'ROW' ? index : 0));
  return mappingOf(value.entries.map(([key, item]) => [changed(key, 0), changed(item, 1)]));
}

/** Equal for two rows of the same column types exactly when all their values are, NULL matching NULL. */
export function rowKey(row: Row): string {
  let key = '';
  for (const value of row) {
    if (typeof value === 'string') key += `${value.length}"${value}`;
    else key += typeof value === 'object' && value !== null ? nestedKey(value) : `${value},`;
  }
  return key;
}

/** Stands for a value in a Map or a Set, among others of its type. */
export function valueKey(value: Value): FlatValue {
  return typeof value === 'object' && value !== null ? nestedKey(value) : value;
}

function nestedKey(value: NestedValue): string {
  return `[${isList(value) ? rowKey(value) : value.entries.map(rowKey).sort().join('')}]`;
}

/** NULL is the same as NULL, and NaN as NaN. */
export function sameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  return isList(a) && isList(b) ? sameRow(a, b) : nestedKey(a) === nestedKey(b);
}

export function sameRow(a: Row, b: Row): boolean {
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i] && !sameValue(a[i] ?? null, b[i] ?? null)) return false;
  }
  return a.length === b.length;
}

/** Flink's order of two values of one type, neither of them NULL. NaN is greater than every other number. */
export function compareValues(a: Value, b: Value): number {
  if (typeof a === 'string') return compareText(a, b as string);
  if (typeof a === 'object') return compareLists(listed(a as NestedValue), listed(b as NestedValue));
  if (typeof a !== typeof b) return compareTimes(a as Timestamp, b as Timestamp);
  if ((a as number) < (b as number)) return -1;
  if ((a as number) > (b as number)) return 1;
  return a === b ? 0 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

/** By code point, as Flink's UTF-8 bytes sort. JavaScript's own order puts an emoji before U+E000. */
function compareText(a: string, b: string): number {
  if (a === b) return 0;
  const length = Math.min(a.length, b.length);
  for (let i = 0; i < length; i++) {
    if (a.charCodeAt(i) !== b.charCodeAt(i)) return (a.codePointAt(i) ?? 0) < (b.codePointAt(i) ?? 0) ? -1 : 1;
  }
  return a.length < b.length ? -1 : 1;
}

function compareTimes(a: Timestamp, b: Timestamp): number {
  return millisOf(a) - millisOf(b) || nanosOf(a) - nanosOf(b);
}

/** Item by item, with NULL first. */
function compareLists(a: Row, b: Row): number {
  for (let i = 0; i < a.length && i < b.length; i++) {
    const [x, y] = [a[i] ?? null, b[i] ?? null];
    const sign = x === null || y === null ? Number(y === null) - Number(x === null) : compareValues(x, y);
    if (sign !== 0) return sign;
  }
  return a.length - b.length;
}

function listed(value: NestedValue): Row {
  return isList(value) ? value : value.entries.toSorted(compareLists);
}

export function pick(row: Row, columns: readonly number[]): Row {
  return columns.map((column) => row[column] ?? null);
}

export function distinctValues(values: readonly Value[]): Value[] {
  return distinctBy(values, valueKey);
}
