import { at } from '../../../model/arrays.ts';
import { formatDecimal, parseDecimal, powerOfTen } from '../../../model/decimal.ts';
import { DAY, millisOf, type Timestamp, withNanosTo } from '../../../model/time.ts';
import {
  type DataType,
  dataType,
  isFloating,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  MAX_LENGTH,
  partType,
  STRING,
  sameType,
  typeName,
} from '../../../model/types.ts';
import { isList, mapParts, type NestedValue, type Value } from '../../../model/values.ts';
import { isBinary, isLossless } from '../common-type.ts';
import { checkTextLength, limited, quoted, runtimeError } from '../failures.ts';
import { floorTo, timeOfDay } from './calendar.ts';
import { inHashOrder } from './java-hash.ts';
import {
  decimalToDouble,
  doubleToDecimal,
  formatFloating,
  narrower,
  parseFloating,
  toDecimal,
  wrapper,
} from './numbers.ts';
import { fromBytes, lengthOf, sliceText, toBytes } from './text.ts';
import { formatTemporal, parseDate, parseTime, parseTimestamp } from './time-text.ts';
import { toEarlierInstant, toLocal, UTC, type Zone } from './time-zones.ts';

/** Takes a value of the source type, never NULL. */
export type Converter = (value: Value) => Value;

/** What CAST does to a value. */
export function converter(from: DataType, to: DataType, zone: Zone = UTC): Converter {
  const convert = choose(from, to, zone) as Converter;
  if (zone === UTC || from.kind === to.kind) return convert;
  if (from.kind === 'TIMESTAMP_LTZ') return (instant) => convert(toLocal(instant as Timestamp, zone));
  return to.kind === 'TIMESTAMP_LTZ' ? (value) => toEarlierInstant(convert(value) as Timestamp, zone) : convert;
}

type Narrow = (value: never) => Value;

function choose(from: DataType, to: DataType, zone: Zone): Narrow {
  if (sameType(from, to)) return (value: Value) => value;
  if (isText(to) || isBinary(to)) {
    const [write, fit] = [writer(from, to, zone) as (value: Value) => string, fitter(to)];
    return (value: Value) => fit(write(value));
  }
  if (from.parts) return betweenNested(from, to, zone);
  if (isText(from)) return fromText(to);
  if (from.kind === 'BOOLEAN') {
    const convert = converter(dataType('INT'), to);
    return (value: boolean) => convert(Number(value));
  }
  if (to.kind === 'BOOLEAN') return (value: number | bigint) => Number(value) !== 0;
  if (!isNumeric(from)) {
    const convert = betweenTimes(from, to);
    if (from.precision <= 3) return convert;
    if (isTimestamp(to) && to.precision > 3) return (time: Timestamp) => withNanosTo(to.precision, time);
    return (time: Timestamp) => convert(millisOf(time));
  }
  if (isFloating(from)) return fromFloating(to);
  return from.kind === 'DECIMAL' ? fromDecimal(from, to) : fromInteger(from, to);
}

function writer(from: DataType, to: DataType, zone: Zone): (value: never) => string {
  if (from.parts) return nestedWriter(from, zone);
  if (isText(from)) return isText(to) ? String : toBytes;
  if (isBinary(from)) return isText(to) ? fromBytes : String;
  if (isInteger(from)) return String;
  if (isFloating(from)) return (value: number) => formatFloating(value, from.kind);
  if (from.kind === 'DECIMAL') return (value: bigint) => formatDecimal(value, from.scale);
  if (from.kind === 'BOOLEAN') return (value: boolean) => (value ? 'TRUE' : 'FALSE');
  return (value: Timestamp) => formatTemporal(value, from);
}

/** `[a, b]`, `(a, b)` or `{k=v}`. */
function nestedWriter({ kind, parts = [] }: DataType, zone: Zone): (value: NestedValue) => string {
  const writers = parts.map(({ type }) => converter(type, STRING, zone));
  const write = (part: Value, index: number): Value => (part === null ? 'NULL' : at(writers, index)(part));
  return (value) => {
    if (!isList(value)) return `{${value.entries.map((entry) => entry.map(write).join('=')).join(', ')}}`;
    return kind === 'ROW' ? `(${value.map(write).join(', ')})` : `[${value.map((item) => write(item, 0)).join(', ')}]`;
  };
}

function betweenNested(from: DataType, to: DataType, zone: Zone): Narrow {
  const converters = (from.parts ?? []).map(({ type }, index) => converter(type, partType(to, index), zone));
  return (value: NestedValue) => {
    const converted = mapParts(value, from, (part, _, index) => (part === null ? null : at(converters, index)(part)));
    return limited(isList(converted) ? converted : inHashOrder(converted, partType(to)), 'A CAST');
  };
}

/** Cuts to the type's length, and pads a CHAR or a BINARY to it. */
function fitter({ kind, precision }: DataType): (text: string) => string {
  if (precision === MAX_LENGTH) return (text) => text;
  const cut = (text: string): string => (text.length > precision ? sliceText(text, 0, precision) : text);
  if (kind === 'VARCHAR' || kind === 'VARBINARY') return cut;
  checkTextLength(precision, `A CAST to ${kind}`);
  return (text) => cut(text) + (kind === 'CHAR' ? ' ' : '\0').repeat(Math.max(0, precision - lengthOf(text)));
}

function fromText(to: DataType): Narrow {
  const read = reader(to);
  return (text: string) => {
    const value = read(text);
    if (value !== undefined) return value;
    throw runtimeError(
      `${quoted(text)} cannot be CAST to ${typeName(to)}`,
      'Use TRY_CAST, which gives NULL for such a value, or filter these rows out first.',
    );
  };
}

function reader(to: DataType): (text: string) => Value | undefined {
  if (isInteger(to)) return (text) => readInteger(text.trim(), to);
  switch (to.kind) {
    case 'BOOLEAN':
      return (text) => (/^(t|true|y|yes|1)$/i.test(text) ? true : /^(f|false|n|no|0)$/i.test(text) ? false : undefined);
    case 'DECIMAL':
      return (text) => {
        const decimal = parseDecimal(text.trim());
        return (decimal && toDecimal(decimal.unscaled, decimal.scale, to)) ?? undefined;
      };
    case 'FLOAT':
    case 'DOUBLE':
      return (text) => {
        const value = parseFloating(text.trim());
        return value && narrower(to.kind)(value);
      };
    case 'DATE':
      return parseDate;
    case 'TIME':
      return (text) => {
        const time = parseTime(text);
        return time && floorTo(time, resolution(to));
      };
    default:
      return (text) => parseTimestamp(text, to.precision);
  }
}

/** A fraction is dropped. */
function readInteger(text: string, to: DataType): Value | undefined {
  const [, sign, digits] = /^([+-]?)(?=.)(\d*)(?:\.\d*)?$/.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const exact = BigInt(`${sign}0${digits}`);
  const value = wrapper(to.kind)(exact);
  return BigInt(value) === exact ? value : undefined;
}

function fromInteger(from: DataType, to: DataType): Narrow {
  if (to.kind === 'BIGINT') return BigInt;
  if (to.kind === 'DECIMAL') {
    const factor = powerOfTen(to.scale);
    return isLossless(from, to)
      ? (value: number) => BigInt(value) * factor
      : (value: number) => toDecimal(BigInt(value), 0, to);
  }
  const narrow = narrower(to.kind);
  return from.kind === 'BIGINT' && isInteger(to) ? wrapper(to.kind) : (value: number) => narrow(Number(value));
}

function fromDecimal(from: DataType, to: DataType): Narrow {
  if (to.kind === 'DECIMAL') {
    return from.scale === to.scale && isLossless(from, to)
      ? (value: bigint) => value
      : (value: bigint) => toDecimal(value, from.scale, to);
  }
  const [narrow, wrap] = [narrower(to.kind), wrapper(to.kind)];
  if (isFloating(to)) return (value: bigint) => narrow(decimalToDouble(value, from));
  return (value: bigint) => wrap(value / powerOfTen(from.scale));
}

/** Java clamps to INT or BIGINT, and only then wraps into a smaller type. */
function fromFloating(to: DataType): Narrow {
  const narrow = narrower(to.kind);
  if (isFloating(to)) return narrow;
  if (to.kind === 'BIGINT') {
    return (value: number) =>
      value >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.trunc(Math.max(value || 0, -(2 ** 63))));
  }
  if (isInteger(to)) return (value: number) => narrow(Math.min(Math.max(value, -(2 ** 31)), 2 ** 31 - 1));
  return (value: number) => {
    if (!Number.isFinite(value)) {
      throw runtimeError(`${value} cannot be CAST to ${typeName(to)}`, 'Look for a division by zero before the CAST.');
    }
    const { unscaled, scale } = doubleToDecimal(value);
    return toDecimal(unscaled, scale, to);
  };
}

function betweenTimes(from: DataType, to: DataType): (time: number) => number {
  if (from.kind === 'DATE') return (days: number) => days * DAY;
  // Before 1970 Flink rounds a TIMESTAMP towards 1970, and a TIMESTAMP_LTZ down.
  const round = from.kind === 'TIMESTAMP_LTZ' ? Math.floor : Math.trunc;
  if (to.kind === 'DATE') return (time: number) => round(time / DAY) + 0;
  const unit = resolution(to);
  if (to.kind === 'TIME')
    return (time: number) => round((round === Math.floor ? timeOfDay(time) : time % DAY) / unit) * unit + 0;
  return unit === 1 || from.precision <= to.precision ? (time: number) => time : (time: number) => time - (time % unit);
}

/** The milliseconds between two neighbouring values of a time type. */
function resolution({ precision }: DataType): number {
  return 10 ** Math.max(0, 3 - precision);
}
