import { type Decimal, formatDecimal, parseDecimal, rescale } from '../model/decimal.ts';
import { keyText, shortestFloat } from '../model/format.ts';
import { parseValue } from '../model/parse-value.ts';
import { DAY, millisOf, nanosOf, timestampOf } from '../model/time.ts';
import {
  BIGINT,
  BOOLEAN,
  type Column,
  type DataType,
  DOUBLE,
  isMapping,
  isNumeric,
  isTimestamp,
  itemType,
  partType,
  STRING,
  TIMESTAMP,
} from '../model/types.ts';
import { type Entry, isList, mappingOf, type Value } from '../model/values.ts';
import { type Data, objectOf } from './data.ts';

/** A column's value as an operator gives it. */
export type Cell = FlatCell | readonly Cell[] | Pairs;

type FlatCell = null | boolean | number | bigint | string | Date;

/** An object or a Map. */
export type Pairs = ReadonlyMap<Cell, Cell>;

/** A double holds this many digits for certain. Those after them are noise from its arithmetic. */
const SURE_DIGITS = 15;

const LONGEST_NUMBER = 400;

/** The range of a Date, and so of what can be printed as a time. */
const LATEST_TIME = 8.64e15;

const POWERS_OF_TEN = Array.from({ length: SURE_DIGITS + 1 }, (_, exponent) => 10 ** exponent);

/** A value as an operator sees it. A ROW is an object, and so is a MAP or a MULTISET. */
export function toData(value: Value, type: DataType): Data {
  if (isList(value)) {
    const items = value.map((item, index) => toData(item, itemType(type, index)));
    return type.kind === 'ROW' ? objectOf(type.parts?.map(({ name }) => name) ?? [], items) : items;
  }
  if (typeof value === 'object' && value !== null) {
    const names = value.entries.map(([key]) => keyText(key, partType(type, 0)));
    const items = value.entries.map(([, item]) => toData(item, partType(type, 1)));
    return objectOf(names, items);
  }
  if (typeof value !== 'number' && typeof value !== 'bigint') return value;
  if (isTimestamp(type)) return millisOf(value) + nanosOf(value) / 1e6;
  if (typeof value === 'bigint') {
    const unscaled = Number(value);
    return isExact(unscaled, type.scale) ? unscaled / powerOfTen(type.scale) : Number(formatDecimal(value, type.scale));
  }
  return type.kind === 'FLOAT' ? shortestFloat(value) : type.kind === 'DATE' ? value * DAY : value;
}

export function isNestedCell(cell: Cell): cell is readonly Cell[] | Pairs {
  return Array.isArray(cell) || cell instanceof Map;
}

/** The value of a cell in a column of this type, or undefined if it does not fit. */
export function toValue(cell: Cell, type: DataType): Value | undefined {
  if (cell === null) return null;
  if (isNestedCell(cell)) return toNested(cell, type);
  if (type.parts) return undefined;
  if (isNumeric(type)) return typeof cell === 'boolean' || cell instanceof Date ? undefined : toNumeric(cell, type);
  switch (type.kind) {
    case 'BOOLEAN':
      return typeof cell === 'boolean' ? cell : undefined;
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return toTime(cell, type);
    default:
      return typeof cell === 'string' ? cell : undefined;
  }
}

/** The declared type if every cell fits it, and otherwise the type of the first that does not. */
export function typeHolding(cells: readonly Cell[], declared: DataType | undefined): DataType {
  const misfit = cells.find((cell) => (declared ? toValue(cell, declared) === undefined : cell !== null));
  if (misfit === undefined) return declared ?? STRING;
  if (typeof misfit === 'boolean') return BOOLEAN;
  if (misfit instanceof Date) return TIMESTAMP;
  if (typeof misfit === 'string') {
    return declared && isNumeric(declared) && toValue(misfit, DOUBLE) !== undefined ? DOUBLE : STRING;
  }
  return cells.every((cell) => toValue(cell, BIGINT) !== undefined) ? BIGINT : DOUBLE;
}

function toNested(cell: readonly Cell[] | Pairs, type: DataType): Value | undefined {
  const { kind, parts = [] } = type;
  if (cell instanceof Map && isMapping(type)) {
    // An object's keys are text, whatever they stand for.
    const [keyType, valueType] = [partType(type, 0), partType(type, 1)];
    const keyOf = (key: Cell): Value | undefined =>
      toValue(key, keyType) ?? (typeof key === 'string' ? parseValue(key, keyType) : undefined);
    const entries = [...cell].map(([key, item]) => [keyOf(key), toValue(item, valueType)]);
    return entries.flat().includes(undefined) ? undefined : mappingOf(entries as unknown as Entry[]);
  }
  const items = cell instanceof Map ? fieldsOf(cell, parts) : (cell as readonly Cell[]);
  if (!items || (kind === 'ROW' ? items.length !== parts.length : kind !== 'ARRAY' || cell instanceof Map))
    return undefined;
  const values = items.map((item, index) => toValue(item, itemType(type, index)));
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** Like a row's columns, a ROW's fields may come in any order or letter case. */
function fieldsOf(pairs: Pairs, fields: readonly Column[]): Cell[] | undefined {
  const byName = new Map([...pairs].map(([name, cell]) => [String(name).toLowerCase(), cell]));
  const cells = fields.map(({ name }) => pairs.get(name) ?? byName.get(name.toLowerCase()));
  return pairs.size === fields.length && cells.every((cell) => cell !== undefined) ? cells : undefined;
}

function toNumeric(cell: number | bigint | string, type: DataType): Value | undefined {
  if (type.kind === 'INT' && typeof cell === 'number' && (cell | 0) === cell) return cell | 0;
  if (type.kind === 'DOUBLE' || type.kind === 'FLOAT') {
    if (typeof cell === 'string' && !toDecimal(cell, 0)) return undefined;
    return type.kind === 'FLOAT' ? Math.fround(Number(cell)) : Number(cell);
  }
  if (typeof cell === 'number' && (type.kind === 'DECIMAL' || type.kind === 'BIGINT')) {
    // Most numbers need no rounding, and so no detour through text.
    const unscaled = Math.round(cell * powerOfTen(type.scale));
    if (isExact(unscaled, type.scale) && unscaled / powerOfTen(type.scale) === cell) return BigInt(unscaled);
  }
  const decimal = toDecimal(cell, type.scale);
  if (!decimal) return undefined;
  if (type.kind === 'DECIMAL') return rescale(decimal.unscaled, decimal.scale, type.scale);
  // An integer type rounds nothing.
  return parseValue(formatDecimal(decimal.unscaled, decimal.scale), type);
}

function powerOfTen(exponent: number): number {
  return POWERS_OF_TEN[exponent] ?? 10 ** exponent;
}

/** Whether doubles hold both the digits and the power of ten, so that dividing them gives the nearest double. */
function isExact(unscaled: number, scale: number): boolean {
  return Math.abs(unscaled) < powerOfTen(SURE_DIGITS - 1) && scale <= SURE_DIGITS;
}

function toDecimal(cell: number | bigint | string, scale: number): Decimal | undefined {
  // 1.15 * 1.1 gives 1.2649999999999999, and must round as 1.265 does: unless the column needs those last digits.
  const noisy = typeof cell === 'number' && Math.abs(cell) < powerOfTen(SURE_DIGITS - 1 - scale);
  const text = noisy ? cell.toPrecision(SURE_DIGITS) : String(cell).trim();
  return text.length > LONGEST_NUMBER ? undefined : parseDecimal(text);
}

function toTime(cell: NonNullable<FlatCell>, type: DataType): Value | undefined {
  if (typeof cell === 'string') return parseValue(cell, { ...type, precision: Math.max(3, type.precision) });
  const time = Math.round(Number(cell));
  if (typeof cell === 'boolean' || !(Math.abs(time) <= LATEST_TIME)) return undefined;
  if (isTimestamp(type) && type.precision > 3) {
    // Beside a date, a double has room for microseconds and no more.
    const whole = Math.floor(Number(cell));
    const micros = Math.round((Number(cell) - whole) * 1000);
    return micros === 1000 ? time : timestampOf(whole, micros * 1000);
  }
  if (type.kind !== 'DATE') return time;
  return time % DAY === 0 ? time / DAY : undefined;
}
