import { parseValue } from '../course/parse-value.ts';
import { type Decimal, formatDecimal, parseDecimal, rescale } from '../model/decimal.ts';
import { shortestFloat } from '../model/format.ts';
import { DAY } from '../model/time.ts';
import { BIGINT, BOOLEAN, type DataType, DOUBLE, isNumeric, STRING, TIMESTAMP } from '../model/types.ts';
import type { Value } from '../model/values.ts';

/** A column's value as an operator sees or gives it. */
export type Cell = null | boolean | number | bigint | string | Date;

/** A double holds this many digits for certain. Those after them are noise from its arithmetic. */
const SURE_DIGITS = 15;

const LONGEST_NUMBER = 400;

/** The range of a Date, and so of what can be printed as a time. */
const LATEST_TIME = 8.64e15;

export function toCell(value: Value, type: DataType): Cell {
  if (typeof value === 'bigint') return Number(formatDecimal(value, type.scale));
  if (typeof value !== 'number') return value;
  if (type.kind === 'FLOAT') return shortestFloat(value);
  return type.kind === 'DATE' ? value * DAY : value;
}

/** The value of a cell in a column of this type, or undefined if it does not fit. */
export function toValue(cell: Cell, type: DataType): Value | undefined {
  if (cell === null) return null;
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

function toNumeric(cell: number | bigint | string, type: DataType): Value | undefined {
  if (type.kind === 'INT' && typeof cell === 'number' && (cell | 0) === cell) return cell | 0;
  if (type.kind === 'DOUBLE' || type.kind === 'FLOAT') {
    if (typeof cell === 'string' && !toDecimal(cell, 0)) return undefined;
    return type.kind === 'FLOAT' ? Math.fround(Number(cell)) : Number(cell);
  }
  const decimal = toDecimal(cell, type.scale);
  if (!decimal) return undefined;
  if (type.kind === 'DECIMAL') return rescale(decimal.unscaled, decimal.scale, type.scale);
  // An integer type rounds nothing.
  return parseValue(formatDecimal(decimal.unscaled, decimal.scale), type);
}

function toDecimal(cell: number | bigint | string, scale: number): Decimal | undefined {
  // 1.15 * 1.1 gives 1.2649999999999999, and must round as 1.265 does: unless the column needs those last digits.
  const noisy = typeof cell === 'number' && Math.abs(cell) < 10 ** (SURE_DIGITS - 1 - scale);
  const text = noisy ? cell.toPrecision(SURE_DIGITS) : String(cell).trim();
  return text.length > LONGEST_NUMBER ? undefined : parseDecimal(text);
}

function toTime(cell: Exclude<Cell, null>, type: DataType): Value | undefined {
  if (typeof cell === 'string') return parseValue(cell, { ...type, precision: 3 });
  const time = Math.round(Number(cell));
  if (typeof cell === 'boolean' || !(Math.abs(time) <= LATEST_TIME)) return undefined;
  if (type.kind !== 'DATE') return time;
  return time % DAY === 0 ? time / DAY : undefined;
}
