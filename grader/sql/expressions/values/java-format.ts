// Java's `String.format`, as PRINTF calls it: on values as Flink holds them, so a DATE is a number and a DECIMAL is none.
import { formatDecimal, rescale } from '../../../model/decimal.ts';
import { unsupported } from '../../../model/errors.ts';
import { formatTimestamp, type Timestamp } from '../../../model/time.ts';
import { type DataType, isFloating, isText, isTimestamp, type TypeKind, typeName } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { checkTextLength } from '../failures.ts';
import { doubleToDecimal, formatFloating } from './numbers.ts';

export interface Argument {
  readonly value: Value;
  readonly type: DataType;
}

/** One `%…` of a format. */
interface Specifier {
  readonly flags: string;
  readonly width: number | undefined;
  readonly precision: number | undefined;
  /** In lower case. */
  readonly conversion: string;
}

const SPECIFIER = /%(?:([1-9]\d*)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?([a-zA-Z%])?/g;

/** What each conversion allows: its flags, and `.` for a precision. */
const ALLOWED: Readonly<Record<string, string>> = {
  s: '-.',
  b: '-.',
  c: '-',
  d: '-+ 0,(',
  x: '-#0',
  o: '-#0',
  f: '-+ 0,(#.',
  e: '-+ 0(#.',
  g: '-+ 0,(.',
  '%': '-',
  n: '',
};

const INTEGER_BITS: Partial<Record<TypeKind, number>> = {
  TINYINT: 8,
  SMALLINT: 16,
  INT: 32,
  DATE: 32,
  TIME: 32,
  INTERVAL_YEAR_MONTH: 32,
  BIGINT: 64,
  INTERVAL_DAY_TIME: 64,
};

class IllegalFormat extends Error {}

/** Null where Java would throw. */
export function javaFormat(format: string, args: readonly Argument[]): string | null {
  let [next, last, length] = [0, -1, 0];
  try {
    return format.replace(SPECIFIER, (_, position, flags: string, width, precision, letter = '') => {
      const specifier = checked(letter, flags.replace('<', ''), width && Number(width), precision && Number(precision));
      let text: string;
      if (letter === '%' || letter === 'n') {
        text = letter === 'n' ? '\n' : '%';
      } else {
        if (!flags.includes('<')) last = position ? Number(position) - 1 : next++;
        text = convert(specifier, args[last] ?? illegal());
      }
      const cased = letter === specifier.conversion ? text : text.toUpperCase();
      length += Math.max(cased.length, specifier.width ?? 0);
      checkTextLength(length, 'PRINTF');
      return flags.includes('-') ? cased.padEnd(specifier.width ?? 0) : cased.padStart(specifier.width ?? 0);
    });
  } catch (error) {
    if (error instanceof IllegalFormat) return null;
    throw error;
  }
}

function illegal(): never {
  throw new IllegalFormat();
}

function checked(letter: string, flags: string, width: number | undefined, precision: number | undefined): Specifier {
  if (/[aht]/i.test(letter)) throw unsupported(`%${letter} in PRINTF`);
  const conversion = /[SBCXEG]/.test(letter) ? letter.toLowerCase() : letter;
  const allowed = ALLOWED[conversion] ?? illegal();
  if (![...flags, ...(precision === undefined ? '' : '.')].every((flag) => allowed.includes(flag))) illegal();
  if (/(.).*\1|[-0].*[-0]|[+ ].*[+ ]/.test(flags) || (width === undefined ? /[-0]/.test(flags) : letter === 'n'))
    illegal();
  checkTextLength(Math.max(width ?? 0, /[feg]/.test(conversion) ? (precision ?? 0) : 0), 'PRINTF');
  return { flags, width, precision, conversion };
}

function convert(specifier: Specifier, { value, type }: Argument): string {
  const { conversion, precision } = specifier;
  if (conversion === 'b') return String(value !== null && value !== false).slice(0, precision);
  if (value === null) return 'null'.slice(0, precision);
  if (conversion === 's') return javaText(value, type).slice(0, precision);
  if (/[feg]/.test(conversion)) return isFloating(type) ? floating(specifier, Number(value)) : illegal();
  const [bits, whole] = [INTEGER_BITS[type.kind] ?? illegal(), BigInt(value as number | bigint)];
  if (conversion === 'c')
    return bits < 64 && whole >= 0 && whole <= 0x10ffff ? String.fromCodePoint(Number(whole)) : illegal();
  if (conversion === 'd') return signed(specifier, whole < 0, String(whole < 0 ? -whole : whole));
  const [radix, mark] = conversion === 'x' ? [16, '0x'] : [8, '0'];
  return zeroPadded(specifier, specifier.flags.includes('#') ? mark : '', BigInt.asUintN(bits, whole).toString(radix));
}

function javaText(value: Value, type: DataType): string {
  if (isFloating(type)) return formatFloating(Number(value), type.kind);
  if (type.kind === 'DECIMAL') return formatDecimal(value as bigint, type.scale);
  if (isTimestamp(type))
    return formatTimestamp(value as Timestamp)
      .replace(' ', 'T')
      .replace(/(:00)?\.000$/, '');
  if (isText(type) || type.kind === 'BOOLEAN' || INTEGER_BITS[type.kind]) return String(value);
  // Java prints its address.
  throw unsupported(`PRINTF of ${typeName(type)}`);
}

/** Java rounds the shortest decimal half up, so 1.005 gives 1.01. */
function floating(specifier: Specifier, value: number): string {
  const { conversion, flags, precision = 6 } = specifier;
  const negative = value < 0 || Object.is(value, -0);
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return signed({ ...specifier, width: undefined }, negative, 'Infinity');
  const { unscaled, scale } = doubleToDecimal(Math.abs(value));
  const withPoint = (digits: bigint, places: number): string =>
    formatDecimal(digits, places) + (places === 0 && flags.includes('#') ? '.' : '');
  const fixed = (places: number): string => withPoint(rescale(unscaled, scale, places), places);
  if (conversion === 'f') return signed(specifier, negative, fixed(precision));

  const places = conversion === 'g' ? Math.max(precision - 1, 0) : precision;
  const mantissaAt = (power: number): bigint => rescale(unscaled, scale + power, places);
  const unrounded = String(unscaled).length - 1 - scale;
  const power = String(mantissaAt(unrounded)).length > places + 1 ? unrounded + 1 : unrounded;
  if (conversion === 'g' && power >= -4 && power <= places) return signed(specifier, negative, fixed(places - power));
  const exponent = `e${power < 0 ? '-' : '+'}${String(Math.abs(power)).padStart(2, '0')}`;
  return signed(specifier, negative, withPoint(mantissaAt(power), places) + exponent);
}

function signed(specifier: Specifier, negative: boolean, size: string): string {
  const { flags } = specifier;
  const digits = flags.includes(',') ? size.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ',')) : size;
  if (!negative) return zeroPadded(specifier, /[+ ]/.exec(flags)?.[0] ?? '', digits);
  return flags.includes('(') ? zeroPadded(specifier, '(', `${digits})`) : zeroPadded(specifier, '-', digits);
}

function zeroPadded({ flags, width = 0 }: Specifier, prefix: string, digits: string): string {
  return prefix + (flags.includes('0') ? digits.padStart(width - prefix.length, '0') : digits);
}
