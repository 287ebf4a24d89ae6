import { at } from '../../../model/arrays.ts';
import { InvalidSubmission, unsupported } from '../../../model/errors.ts';
import { DAY, HOUR, MINUTE, millisOf, nanosOf, SECOND, type Timestamp } from '../../../model/time.ts';
import { BIGINT, type DataType, dataType, INT, isInteger, isTimestamp, typeName } from '../../../model/types.ts';
import { cast } from '../cast.ts';
import { isInterval } from '../common-type.ts';
import { type Expr, literal } from '../expr.ts';
import { unitAsRead, unitInterval } from '../intervals.ts';
import { dayOfYear, floorTo, isoThursday, midnight, monthsBetween } from '../values/calendar.ts';
import { toLocal } from '../values/time-zones.ts';
import {
  type CallSite,
  callOf,
  type Evaluated,
  type Family,
  nullOnNull,
  ownType,
  prepared,
  type SqlFunction,
  spelledOut,
  typeAt,
  zoneFor,
} from './definition.ts';

// The functions that take a unit of time, such as HOUR.

const DATE_FIELDS: Record<string, (date: Date) => number> = {
  MILLENNIUM: (date) => Math.ceil(date.getUTCFullYear() / 1000),
  CENTURY: (date) => Math.ceil(date.getUTCFullYear() / 100),
  DECADE: (date) => Math.floor(date.getUTCFullYear() / 10),
  YEAR: (date) => date.getUTCFullYear(),
  ISOYEAR: (date) => isoThursday(date).getUTCFullYear(),
  QUARTER: (date) => Math.floor(date.getUTCMonth() / 3) + 1,
  MONTH: (date) => date.getUTCMonth() + 1,
  WEEK: (date) => Math.ceil(dayOfYear(isoThursday(date)) / 7),
  DAY: (date) => date.getUTCDate(),
  DOY: dayOfYear,
  DOW: (date) => date.getUTCDay() + 1,
  ISODOW: (date) => date.getUTCDay() || 7,
};

const CLOCK_FIELDS: Record<string, (time: number, nanos: number) => number> = {
  EPOCH: (time) => time / SECOND,
  HOUR: (time) => (time % DAY) / HOUR,
  MINUTE: (time) => (time % HOUR) / MINUTE,
  SECOND: (time) => (time % MINUTE) / SECOND,
  MILLISECOND: (time) => time % SECOND,
  MICROSECOND: (time, nanos) => (time % SECOND) * 1e3 + Math.floor(nanos / 1e3),
  NANOSECOND: (time, nanos) => (time % SECOND) * 1e6 + nanos,
};

function unitOf(args: readonly Expr[]): string {
  const unit = args.find((arg) => arg.type.kind === 'SYMBOL');
  return unit?.kind === 'literal' ? String(unit.value) : '';
}

/** The milliseconds in one step of a type's values. */
function stepOf({ kind }: DataType): number {
  return kind === 'DATE' ? DAY : 1;
}

/** The same function, refusing the units that `check` throws for. */
function checked(
  definition: Evaluated,
  check: (unit: string, args: readonly Expr[], site: CallSite) => void,
): Evaluated {
  return {
    ...definition,
    bind(args, site) {
      if (args.some((arg) => isInterval(arg.type))) throw unsupported(`${site.name} of an interval`, site.place);
      const bound = definition.bind(args, site);
      if (bound) check(unitOf(args), args, site);
      return bound;
    },
  };
}

function lacksUnit(unit: string, type: DataType, { place }: CallSite): InvalidSubmission {
  return new InvalidSubmission(
    'wrong-arguments',
    `A ${typeName(type)} has no ${unit}. CAST it to TIMESTAMP first.`,
    place,
  );
}

const ofTime = checked(
  prepared('keyword, date or time', BIGINT, (call) => {
    const from = typeAt(call.args, 1);
    const [unit, step, zone] = [unitOf(call.args), stepOf(from), zoneFor(call, from)];
    const [ofDate, ofClock] = [DATE_FIELDS[unit], CLOCK_FIELDS[unit]];
    // Flink divides towards zero, so a time before 1970 counts into the next day.
    const field = ofDate ? (time: number) => ofDate(new Date(time - (time % DAY))) : (ofClock ?? Number);
    return (_: string, value: Timestamp) =>
      BigInt(Math.trunc(field(millisOf(toLocal(value, zone)) * step, nanosOf(value))));
  }),
  (unit, args, site) => {
    const type = typeAt(args, 1);
    if (!(unit in DATE_FIELDS || unit in CLOCK_FIELDS)) throw unsupported(`EXTRACT of ${unit}`, site.place);
    if (type.kind === 'TIME' && (unit in DATE_FIELDS || unit === 'EPOCH')) throw lacksUnit(unit, type, site);
  },
);

/** The fields of an interval, each with the next larger unit, if that cuts it off. */
const INTERVAL_FIELDS: Readonly<Record<string, string>> = {
  YEAR: '',
  MONTH: 'YEAR',
  DAY: '',
  HOUR: 'DAY',
  MINUTE: 'HOUR',
  SECOND: 'MINUTE',
  MILLISECOND: 'SECOND',
};

const extract: Evaluated = {
  takes: `${ofTime.takes} | keyword, interval`,
  bind(args, site) {
    const [unit, type] = [unitOf(args), args[1]?.type];
    if (!type || !isInterval(type)) return ofTime.bind(args, site);
    return unit in INTERVAL_FIELDS && unitInterval(unit)?.type.kind === type.kind
      ? callOf(site.name, args, BIGINT)
      : undefined;
  },
  compile(call, args) {
    if (!isInterval(typeAt(call.args, 1))) return ofTime.compile(call, args);
    const unit = unitOf(call.args);
    const [size, limit] = [unit, INTERVAL_FIELDS[unit] ?? ''].map((name) => unitInterval(name)?.value);
    return nullOnNull(
      (_: string, value: number) => BigInt(Math.trunc((limit ? value % Number(limit) : value) / Number(size))),
      args,
    );
  },
};

function field(unit: string): SqlFunction {
  return spelledOut('date or time | interval', ({ call }, value) =>
    call('EXTRACT', literal(unit, dataType('SYMBOL')), value),
  );
}

/** The start of the period that holds a day, or of the one `ahead` of it. A week starts on Sunday. */
function periodStart(unit: string, date: Date, ahead: number): number {
  if (unit === 'WEEK') return date.getTime() + (7 * ahead - date.getUTCDay()) * DAY;
  const months = Number(unitInterval(unit)?.value);
  return midnight(date.getUTCFullYear(), floorTo(date.getUTCMonth(), months) + months * ahead + 1, 1);
}

const PERIODS = ['WEEK', 'MONTH', 'QUARTER', 'YEAR'];

function rounder(direction: 'floor' | 'ceil', unit: string, step: number): (value: number) => number {
  const size = Number(unitInterval(unit)?.value);
  if (!PERIODS.includes(unit)) return (value) => (Math[direction]((value * step) / size) * size) / step + 0;
  return (value) => {
    const date = new Date(value * step - ((value * step) % DAY));
    const start = periodStart(unit, date, 0);
    const stays = start === date.getTime() && (unit !== 'QUARTER' || date.getUTCMonth() === 0);
    return (direction === 'floor' || stays ? start : periodStart(unit, date, 1)) / step;
  };
}

/** FLOOR(x TO unit) or CEIL(x TO unit). */
export function truncation(direction: 'floor' | 'ceil'): Evaluated {
  const definition = prepared('date or time, keyword', ownType, (call) => {
    const [unit, zone] = [unitOf(call.args), zoneFor(call, call.type)];
    const round = rounder(direction, unit, stepOf(call.type));
    return (value: Timestamp) => {
      const time = millisOf(value) + (direction === 'ceil' && unit === 'MILLISECOND' && nanosOf(value) > 0 ? 1 : 0);
      // Flink takes off the offset that it added, even where the clocks changed in between.
      return round(time + zone(time)) - zone(time);
    };
  });
  return checked(definition, (unit, args, { name, place }) => {
    const type = typeAt(args, 0);
    const fits =
      isTimestamp(type) ||
      (type.kind === 'DATE' && unit === 'DAY' && direction === 'floor') ||
      PERIODS.includes(unit) === (type.kind === 'DATE');
    if (!unitInterval(unit) || !fits) throw unsupported(`${name} of a ${type.kind} to ${unit}`, place);
  });
}

function intervalOf(amount: Expr, unit: string, { call, name, place }: CallSite): Expr {
  const one = unitInterval(unit);
  if (!one) throw unsupported(`${name} in the unit ${unit}`, place);
  return call('*', one, amount);
}

/** Flink counts whole seconds, and multiplies. */
const PER_SECOND: Readonly<Record<string, number>> = { MILLISECOND: 1e3, MICROSECOND: 1e6, NANOSECOND: 1e9 };

const difference = checked(
  prepared(
    'keyword, date or time, date or time',
    (args) => (unitOf(args) === 'NANOSECOND' ? BIGINT : INT),
    ({ args, type }) => {
      const factor = PER_SECOND[unitOf(args)];
      const one = unitInterval(factor ? 'SECOND' : unitOf(args));
      const [size, inMonths] = [Number(one?.value), one?.type.kind === 'INTERVAL_YEAR_MONTH'];
      const [fromStep, toStep] = [stepOf(typeAt(args, 1)), stepOf(typeAt(args, 2))];
      return (_: string, start: Timestamp, end: Timestamp) => {
        const [from, to] = [millisOf(start) * fromStep, millisOf(end) * toStep];
        const count = ((inMonths ? monthsBetween(from, to) : to - from) / size) | 0;
        return type.kind === 'BIGINT' ? BigInt(count) * BigInt(factor ?? 1) : Math.imul(count, factor ?? 1);
      };
    },
  ),
  (unit, args, site) => {
    const { place } = site;
    const [from, to] = [typeAt(args, 1), typeAt(args, 2)];
    if (!unitInterval(unit) && !PER_SECOND[unit]) throw unsupported(`TIMESTAMPDIFF in the unit ${unit}`, place);
    if (from.kind === 'TIME' || to.kind === 'TIME') throw lacksUnit('date', dataType('TIME'), site);
    if (from.kind === to.kind || [from, to].every(({ kind }) => kind === 'DATE' || kind === 'TIMESTAMP')) return;
    const message = `TIMESTAMPDIFF cannot mix ${typeName(from)} and ${typeName(to)}. CAST one to the other's type.`;
    throw new InvalidSubmission('wrong-arguments', message, place);
  },
);

/** `(later - earlier) DAY`. The unit only says whether the interval counts months. */
const timeBetween: SqlFunction = {
  takes: 'keyword, date or timestamp, another of that type',
  bind(args, { name }) {
    const [type, from] = [unitInterval(unitOf(args))?.type, args[2]?.type];
    const fits = from && (from.kind === 'DATE' || isTimestamp(from)) && from.kind === typeAt(args, 1).kind;
    return type && fits ? callOf(name, args, type) : undefined;
  },
  compile({ args, type }, operands) {
    const step = stepOf(typeAt(args, 1));
    return nullOnNull((_: string, later: Timestamp, earlier: Timestamp) => {
      const [from, to] = [millisOf(earlier) * step, millisOf(later) * step];
      return type.kind === 'INTERVAL_YEAR_MONTH' ? monthsBetween(from, to) : to - from;
    }, operands);
  },
};

export const timeUnits: Family = {
  EXTRACT: extract,
  YEAR: field('YEAR'),
  QUARTER: field('QUARTER'),
  MONTH: field('MONTH'),
  WEEK: field('WEEK'),
  DAYOFYEAR: field('DOY'),
  DAYOFMONTH: field('DAY'),
  DAYOFWEEK: field('DOW'),
  HOUR: field('HOUR'),
  MINUTE: field('MINUTE'),
  SECOND: field('SECOND'),
  INTERVAL: spelledOut('number, keyword', (site, amount, unit) => intervalOf(amount, unitAsRead(unitOf([unit])), site)),
  TIMESTAMPADD: spelledOut('keyword, number, date or time', (site, unit, amount, time) => {
    if (!isInteger(amount.type)) return undefined;
    const withinDay = time.type.kind === 'DATE' && unitOf([unit]) in CLOCK_FIELDS;
    return site.call(
      '+',
      withinDay ? cast(time, dataType('TIMESTAMP', 6)) : time,
      intervalOf(amount, unitOf([unit]), site),
    );
  }),
  TIMESTAMPDIFF: difference,
  'TIME BETWEEN': timeBetween,
  OVERLAPS: spelledOut('date or time, value, date or time, value', ({ call }, ...bounds) => {
    const period = (start: Expr, extent: Expr): [Expr, Expr] => {
      const end = isInterval(extent.type) ? call('+', start, extent) : extent;
      const inOrder = call('<=', start, end);
      return [call('CASE', inOrder, start, end), call('CASE', inOrder, end, start)];
    };
    const [first, second] = [period(at(bounds, 0), at(bounds, 1)), period(at(bounds, 2), at(bounds, 3))];
    return call('AND', call('>=', first[1], second[0]), call('>=', second[1], first[0]));
  }),
};
