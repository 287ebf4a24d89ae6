import { type Decimal, divideHalfUp, fitsPrecision, powerOfTen, rescale } from '../../../model/decimal.ts';
import { shortestFloat } from '../../../model/format.ts';
import type { DataType, TypeKind } from '../../../model/types.ts';

const DIVISION_DIGITS = 38;

/** Brings a result into a type that is held as a number, as Java's narrowing does. */
export function narrower(kind: TypeKind): (value: number) => number {
  if (kind === 'INT') return (value) => value | 0;
  if (kind === 'SMALLINT') return (value) => (value << 16) >> 16;
  if (kind === 'TINYINT') return (value) => (value << 24) >> 24;
  return kind === 'FLOAT' ? Math.fround : (value) => value;
}

/** Brings a whole number into an integer type, wrapping around. */
export function wrapper(kind: TypeKind): (value: bigint) => number | bigint {
  if (kind === 'BIGINT') return (value) => BigInt.asIntN(64, value);
  const narrow = narrower(kind);
  return (value) => narrow(Number(BigInt.asIntN(32, value)));
}

/** Rounds half up into a DECIMAL type. What overflows is NULL. */
export function toDecimal(unscaled: bigint, scale: number, type: DataType): bigint | null {
  const value = rescale(unscaled, scale, type.scale);
  return fitsPrecision(value, type.precision) ? value : null;
}

/** Flink rounds a quotient twice: to 38 digits, then to its type. */
export function divideDecimals(a: Decimal, b: Decimal, type: DataType): bigint | null {
  const shift = type.scale + b.scale - a.scale;
  if (shift >= 0 && fitsPrecision(b.unscaled, 15)) {
    // With a short divisor and a short quotient, the first rounding cannot reach the second.
    const quotient = divideHalfUp(a.unscaled * powerOfTen(shift), b.unscaled);
    if (fitsPrecision(quotient, Math.min(type.precision, 20))) return quotient;
  }
  const digits = (value: bigint): number => (value < 0n ? -value : value).toString().length;
  const guess = Math.max(0, DIVISION_DIGITS + 1 + digits(b.unscaled) - digits(a.unscaled));
  const long = (a.unscaled * powerOfTen(guess)) / b.unscaled;
  const excess = Math.max(0, digits(long) - DIVISION_DIGITS);
  return toDecimal(divideHalfUp(long, powerOfTen(excess)), a.scale - b.scale + guess - excess, type);
}

export function decimalToDouble(unscaled: bigint, { precision, scale }: DataType): number {
  return precision <= 18 ? Number(unscaled) / 10 ** scale : Number(`${unscaled}e-${scale}`);
}

/** The shortest decimal that reads back as this finite number. Its scale may be negative. */
export function doubleToDecimal(value: number): Decimal {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  const fraction = mantissa.split('.')[1]?.length ?? 0;
  return { unscaled: BigInt(mantissa.replace('.', '')), scale: fraction - Number(exponent) };
}

/** As Java prints a double or a float: `2.0`, `1.0E7`. */
export function formatFloating(value: number, kind: TypeKind): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  if (Number.isInteger(value) && Math.abs(value) >= 1e7 && Math.abs(value) < 2 ** 63) return formatWhole(value, kind);
  const shortest = kind === 'FLOAT' ? shortestFloat(value) : value;
  const withPoint = (digits: string): string => (digits.includes('.') ? digits : `${digits}.0`);
  if (Math.abs(shortest) >= 1e-3 && Math.abs(shortest) < 1e7) return withPoint(String(shortest));
  const [mantissa = '', exponent] = shortest.toExponential().split('e');
  return `${withPoint(mantissa)}E${Number(exponent)}`;
}

/** Java 17 prints more digits of a large whole number than it needs to. */
function formatWhole(value: number, kind: TypeKind): string {
  const size = BigInt(Math.abs(value));
  const spareBits = size.toString(2).length - (kind === 'FLOAT' ? 24 : 53) - 2;
  const dropped = Math.floor(Math.max(spareBits, 0) * Math.log10(2));
  const digits = divideHalfUp(size, powerOfTen(dropped)).toString();
  return `${value < 0 ? '-' : ''}${digits[0]}.${digits.slice(1).replace(/0+$/, '') || '0'}E${digits.length + dropped - 1}`;
}

/** As Java reads a double. */
export function parseFloating(text: string): number | undefined {
  const [, number, word] =
    /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?$|^([+-]?(?:NaN|Infinity))$/.exec(text) ?? [];
  return (number ?? word) === undefined ? undefined : Number(number ?? word);
}
