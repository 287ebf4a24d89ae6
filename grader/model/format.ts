import { formatDecimal } from './decimal.ts';
import { DAY, formatTimestamp } from './time.ts';
import type { Column, DataType } from './types.ts';
import type { Row, Value } from './values.ts';

export type JsonValue = null | boolean | number | string;

/** The form in reports and in `grade replay`: whatever a double cannot hold exactly is text. */
export function toJson(value: Value, type: DataType): JsonValue {
  if (typeof value === 'bigint') {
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
