import { InvalidSubmission, unsupported } from '../../../model/errors.ts';
import { DAY, type Timestamp, withMillis } from '../../../model/time.ts';
import { type DataType, isInteger, isTimestamp } from '../../../model/types.ts';
import { isDatetime, isInterval } from '../common-type.ts';
import type { CallExpr, Expr } from '../expr.ts';
import { MAX_COMPUTED_DIGITS } from '../intervals.ts';
import { addMonths, inCalendar, timeOfDay } from '../values/calendar.ts';
import { type CallSite, callOf, type Operation, typeAt } from './definition.ts';

/** `+`, `-` or `*` with an interval. The time comes first in the result, and an interval before its factor. */
export function bindTimeArithmetic({ name, place }: CallSite, a: Expr, b: Expr): Expr | undefined {
  if ([a, b].some(({ type }) => type.kind === 'INTERVAL_DAY_TIME' && type.precision > 0)) {
    const message = `Flink computes with intervals of at most ${MAX_COMPUTED_DIGITS} digits. Use a larger unit, or multiply a shorter interval.`;
    throw new InvalidSubmission('interval-precision', message, place);
  }
  return bindInOrder(name, a, b) ?? (name === '-' ? undefined : bindInOrder(name, b, a));
}

function bindInOrder(name: string, a: Expr, b: Expr): Expr | undefined {
  if (name === '*') return isInterval(a.type) && isInteger(b.type) ? callOf(name, [a, b], a.type) : undefined;
  const fits = name !== '/' && isInterval(b.type) && (isDatetime(a.type) || a.type.kind === b.type.kind);
  return fits ? callOf(name, [a, b], a.type) : undefined;
}

export function timeOperation({ name, type, args }: CallExpr): Operation {
  if (name === '*') return (interval: number, factor: number | bigint) => whole(interval * Number(factor));
  const shift = shifter(type, typeAt(args, 1));
  if (isTimestamp(type) && type.precision > 3) {
    return (time: Timestamp, by: number) => withMillis(time, (value) => shift(value, name === '+' ? by : -by));
  }
  return name === '+' ? shift : (value: number, interval: number) => shift(value, -interval);
}

function whole(interval: number): number {
  if (!Number.isSafeInteger(interval)) throw unsupported('an interval of this size');
  return interval + 0;
}

function shifter(type: DataType, interval: DataType): (value: number, by: number) => number {
  const inMonths = interval.kind === 'INTERVAL_YEAR_MONTH';
  if (isInterval(type)) return (value, by) => value + by;
  if (type.kind === 'TIME') return inMonths ? (time) => time : (time, by) => timeOfDay(time + by);
  if (type.kind === 'DATE') {
    return (days, by) => inCalendar(inMonths ? addMonths(days * DAY, by) : days * DAY + by - (by % DAY)) / DAY;
  }
  return inMonths ? (time, by) => inCalendar(addMonths(time, by)) : (time, by) => inCalendar(time + by);
}
