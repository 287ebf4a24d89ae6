import { unsupported } from '../../../model/errors.ts';
import { DAY } from '../../../model/time.ts';
import { type DataType, DOUBLE, isNumeric } from '../../../model/types.ts';
import { cast } from '../cast.ts';
import { isDatetime, isInterval } from '../common-type.ts';
import type { CallExpr, Expr } from '../expr.ts';
import { addMonths, inCalendar, timeOfDay } from '../values/calendar.ts';
import { callOf, type Operation, typeAt } from './definition.ts';

/** `+`, `-`, `*` or `/` with an interval. The time comes first in the result, and an interval before its factor. */
export function bindTimeArithmetic(name: string, a: Expr, b: Expr): Expr | undefined {
  if (name === '+' || name === '-') {
    if (name === '+' && isInterval(a.type) && isDatetime(b.type)) return bindTimeArithmetic(name, b, a);
    const fits = isInterval(b.type) && (isDatetime(a.type) || a.type.kind === b.type.kind);
    return fits ? callOf(name, [a, b], a.type) : undefined;
  }
  if (name === '*' && isNumeric(a.type) && isInterval(b.type)) return bindTimeArithmetic(name, b, a);
  return isInterval(a.type) && isNumeric(b.type) ? callOf(name, [a, cast(b, DOUBLE)], a.type) : undefined;
}

export function timeOperation({ name, type, args }: CallExpr): Operation {
  if (name === '*') return (interval: number, factor: number) => whole(interval * factor);
  if (name === '/') return (interval: number, divisor: number) => whole(interval / divisor);
  const shift = shifter(type, typeAt(args, 1));
  return name === '+' ? shift : (value: number, interval: number) => shift(value, -interval);
}

function whole(interval: number): number {
  if (!Number.isSafeInteger(Math.trunc(interval))) throw unsupported('an interval of this size');
  return Math.trunc(interval) + 0;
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
