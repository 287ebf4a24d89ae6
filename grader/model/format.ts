import { formatDecimal } from './decimal.ts';
import { DAY, formatTimestamp } from './time.ts';
import { type Column, type DataType, isTimestamp, itemType, partType } from './types.ts';
import { isList, type Mapping, type Row, type Value } from './values.ts';

export type FlatJson = null | boolean | number | string;

export type JsonValue = FlatJson | readonly JsonValue[] | { readonly [key: string]: JsonValue };

/**
 * The form in reports and in `grade replay`: whatever a double cannot hold exactly is text. An ARRAY or a ROW is a list,
 * and a MAP or a MULTISET an object.
 */
export function toJson(value: Value, type: DataType): JsonValue {
  if (typeof value === 'object' && value !== null) {
    return isList(value) ? value.map((item, index) => toJson(item, itemType(type, index))) : toObject(value, type);
  }
  if (typeof value === 'bigint') {
    if (isTimestamp(type)) return formatTimestamp(value);
    if (type.kind === 'DECIMAL') return formatDecimal(value, type.scale);
    return Number.isSafeInteger(Number(value)) ? Number(value) : value.toString();
  }
  if (typeof value !== 'number') return value;
  switch (type.kind) {
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return formatTimestamp(value);
    case 'DATE':
      return formatTimestamp(value * DAY).slice(0, -13);
    case 'TIME':
      return formatTimestamp(value)
        .slice(11)
        .replace(/(:00)?\.000$/, '');
    case 'FLOAT':
      return Number.isFinite(value) ? shortestFloat(value) : String(value);
    default:
      return Number.isFinite(value) ? value : String(value);
  }
}

/** The keys are sorted, so that equal maps print alike. */
function toObject({ entries }: Mapping, type: DataType): JsonValue {
  const pairs = entries.map(
    ([key, value]) => [keyText(key, partType(type, 0)), toJson(value, partType(type, 1))] as const,
  );
  return Object.fromEntries(pairs.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A map's key as the name of an object's property. */
export function keyText(key: Value, type: DataType): string {
  const json = toJson(key, type);
  return typeof json === 'string' ? json : JSON.stringify(json);
}

/** Of two results of `toJson`. */
export function sameJson(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}

/** A list as `[a, b]`, and an object as `{k=v}`, for a person to read. */
export function jsonToText(value: JsonValue, flat: (value: FlatJson) => string): string {
  if (typeof value !== 'object' || value === null) return flat(value);
  if (Array.isArray(value)) return `[${value.map((item) => jsonToText(item, flat)).join(', ')}]`;
  const pairs = Object.entries(value).map(([key, item]) => `${flat(key)}=${jsonToText(item, flat)}`);
  return `{${pairs.join(', ')}}`;
}

export function rowToJson(row: Row, columns: readonly Column[]): JsonValue[] {
  return columns.map(({ type }, index) => toJson(row[index] ?? null, type));
}

/** The shortest decimal that reads back as this single-precision number. */
export function shortestFloat(value: number): number {
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return candidate;
  }
  return Number(value.toPrecision(9));
}
