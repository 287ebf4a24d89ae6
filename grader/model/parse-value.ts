import { parse } from 'lossless-json';
import { fitsPrecision, parseDecimal, rescale } from './decimal.ts';
import type { JsonValue } from './format.ts';
import { parseTime, parseTimestamp } from './parse-time.ts';
import { DAY, timestampOf } from './time.ts';
import { type DataType, type IntegerKind, isMapping, itemType, partType } from './types.ts';
import { type Entry, mappingOf, type Value } from './values.ts';

const INTEGER_BITS: Readonly<Record<IntegerKind, number>> = { TINYINT: 8, SMALLINT: 16, INT: 32, BIGINT: 64 };

/** No number or time is written this long, and reading one that is would be slow. */
const LONGEST_LITERAL = 400;

/** What a time of day has behind its milliseconds. */
const FINE_DIGITS = /(?<=:\d\d[.,]\d{3})\d+/;

/**
 * Reads text as a value of a type, exactly: undefined where it would have to round, cut or guess. A nested value is
 * written as JSON.
 */
export function parseValue(text: string, type: DataType): Value | undefined {
  if (type.parts) return parseNested(text, type);
  switch (type.kind) {
    case 'CHAR':
    case 'VARCHAR':
      return text.length <= type.precision || [...text].length <= type.precision ? text : undefined;
    case 'BINARY':
    case 'VARBINARY':
      return Buffer.byteLength(text) <= type.precision ? Buffer.from(text).toString('latin1') : undefined;
    default:
      return text.length > LONGEST_LITERAL ? undefined : parseLiteral(text.trim().replace(/^\u2212/, '-'), type);
  }
}

export function parseBoolean(text: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : undefined;
}

function parseNested(text: string, type: DataType): Value | undefined {
  try {
    // As text, a number keeps all its digits.
    const json = parse(text, null, (digits) => digits) as JsonValue;
    return typeof json === 'object' ? fromJson(json, type) : undefined;
  } catch (error) {
    // A RangeError is nesting that overflowed the stack.
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Undoes `toJson`. Undefined where it does not fit the type. */
export function fromJson(json: JsonValue, type: DataType): Value | undefined {
  if (json === null) return type.nullable ? null : undefined;
  if (typeof json !== 'object') return parseValue(String(json), type);
  if (Array.isArray(json)) {
    if (type.kind !== 'ARRAY' && (type.kind !== 'ROW' || json.length !== type.parts?.length)) return undefined;
    const items = json.map((item, index) => fromJson(item, itemType(type, index)));
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  if (!isMapping(type)) return undefined;
  const entries = Object.entries(json).map((pair) => pair.map((part, i) => fromJson(part, partType(type, i))));
  return entries.flat().includes(undefined) ? undefined : mappingOf(entries as unknown as Entry[]);
}

function parseLiteral(text: string, { kind, precision, scale }: DataType): Value | undefined {
  switch (kind) {
    case 'BOOLEAN':
      return parseBoolean(text);
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT':
    case 'BIGINT': {
      const value = parseExact(text, 0);
      if (value === undefined || BigInt.asIntN(INTEGER_BITS[kind], value) !== value) return undefined;
      return kind === 'BIGINT' ? value : Number(value);
    }
    case 'DECIMAL': {
      const value = parseExact(text, scale);
      return value !== undefined && fitsPrecision(value, precision) ? value : undefined;
    }
    case 'FLOAT':
    case 'DOUBLE': {
      if (/^(NaN|[+-]?Infinity)$/.test(text)) return Number(text);
      const value = kind === 'FLOAT' ? Math.fround(Number(text)) : Number(text);
      return parseDecimal(text) && Number.isFinite(value) ? value : undefined;
    }
    case 'DATE': {
      const time = parseTimestamp(text);
      return time !== undefined && time % DAY === 0 ? time / DAY : undefined;
    }
    case 'TIME':
      return toPrecision(parseTime(text), '', precision);
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return toPrecision(parseTimestamp(text.replace(FINE_DIGITS, '')), FINE_DIGITS.exec(text)?.[0] ?? '', precision);
    default:
      return undefined;
  }
}

function toPrecision(time: number | undefined, fineDigits: string, precision: number): Value | undefined {
  if (time === undefined || time % 10 ** Math.max(0, 3 - precision) !== 0) return undefined;
  if (/[1-9]/.test(fineDigits.slice(Math.max(0, precision - 3)))) return undefined;
  return timestampOf(time, Number(fineDigits.padEnd(6, '0').slice(0, 6)));
}

function parseExact(text: string, scale: number): bigint | undefined {
  const decimal = parseDecimal(text);
  if (!decimal) return undefined;
  const value = rescale(decimal.unscaled, decimal.scale, scale);
  return rescale(value, scale, decimal.scale) === decimal.unscaled ? value : undefined;
}
