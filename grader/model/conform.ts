import { type Decimal, formatDecimal, parseDecimal, rescale } from './decimal.ts';
import { shortestFloat } from './format.ts';
import { DAY, millisOf, withNanosTo } from './time.ts';
import { type DataType, isFloating, isNumeric, isText, partsMatch, partType } from './types.ts';
import { mapParts, type Value } from './values.ts';

/** Whether `conform` can take values from the one type to the other. A bare NULL fits any. */
export function conforms(from: DataType, to: DataType): boolean {
  if (from.kind === 'NULL') return true;
  return from.parts || to.parts ? partsMatch(from, to, conforms) : familyOf(from) === familyOf(to);
}

function familyOf(type: DataType): string {
  if (isNumeric(type)) return 'number';
  if (isText(type)) return 'text';
  if (type.kind === 'BOOLEAN') return 'boolean';
  if (type.kind.endsWith('BINARY')) return 'binary';
  if (type.kind.startsWith('INTERVAL')) return 'interval';
  return 'time';
}

/**
 * Brings a value to the declared type of its family, at which two answers are compared. A DECIMAL rounds half up.
 * What an integer type cannot hold (10.4, NaN) becomes text, which equals no integer and still prints as it was.
 */
export function conform(value: Value, from: DataType, to: DataType): Value {
  if (typeof value === 'object' && value !== null) {
    return mapParts(value, from, (part, type, index) => conform(part, type, partType(to, index)));
  }
  if (typeof value !== 'number' && typeof value !== 'bigint') return value;
  if (!isNumeric(to)) {
    if (typeof value === 'bigint') return to.kind === 'DATE' ? millisOf(value) / DAY : withNanosTo(to.precision, value);
    if ((from.kind === 'DATE') === (to.kind === 'DATE')) return value;
    return from.kind === 'DATE' ? Number(value) * DAY : Number(value) / DAY;
  }
  if (isFloating(to)) {
    const number = typeof value === 'bigint' ? Number(formatDecimal(value, from.scale)) : value;
    return (to.kind === 'FLOAT' ? Math.fround(number) : number) + 0;
  }
  if (to.kind !== 'DECIMAL' && Number.isSafeInteger(value))
    return to.kind === 'BIGINT' ? BigInt(value) : Number(value) + 0;

  const decimal = typeof value === 'bigint' ? { unscaled: value, scale: from.scale } : toDecimal(value, from, to.scale);
  if (!decimal) return String(value);
  const scaled = rescale(decimal.unscaled, decimal.scale, to.scale);
  if (to.kind === 'DECIMAL') return scaled;
  if (rescale(scaled, 0, decimal.scale) !== decimal.unscaled) {
    return formatDecimal(decimal.unscaled, decimal.scale).replace(/0+$/, '');
  }
  return to.kind === 'BIGINT' || !Number.isSafeInteger(Number(scaled)) ? scaled : Number(scaled);
}

/**
 * A double is good for 15 digits. The rest is noise from binary arithmetic, which must not decide a tie: DuckDB divides
 * decimals as doubles, and its 0.12499999999999999 has to round as the exact 0.125 does.
 */
function toDecimal(value: number, from: DataType, scale: number): Decimal | undefined {
  if (from.kind === 'FLOAT') return parseDecimal(String(shortestFloat(value)));
  const clean = parseDecimal(value.toPrecision(15));
  return clean && clean.scale > scale ? clean : parseDecimal(String(value));
}
