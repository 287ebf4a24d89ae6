import { unsupported } from '../../../model/errors.ts';
import {
  DAY,
  formatTimestamp,
  HOUR,
  MINUTE,
  millisOf,
  SECOND,
  type Timestamp,
  timestampOf,
  withMillis,
} from '../../../model/time.ts';
import type { DataType } from '../../../model/types.ts';
import { daysInMonth, inCalendar, isDate, midnight, timeOfDay } from './calendar.ts';

// Dates and times to and from text, as CAST does it.

/** The whole milliseconds in the digits behind a point. */
export function fractionToMillis(digits: string): number {
  return Number(digits.slice(0, 3).padEnd(3, '0'));
}

/** Adds what those digits hold behind the milliseconds. */
export function withFineDigits(milliseconds: number, digits: string): Timestamp {
  return timestampOf(milliseconds, Number(digits.slice(3, 9).padEnd(6, '0')));
}

export function clockTime(hour: number, minute: number, second: number): number {
  return hour * HOUR + minute * MINUTE + second * SECOND;
}

/** In days. The month and the day may be left out, and whatever follows a space is ignored. */
export function parseDate(text: string): number | undefined {
  const match = /^\s*(\d{1,9})(?:-(\d{1,9})(?:-(\d{1,9}))?)?\s*$/.exec(
    text.indexOf(' ') > 0 ? text.replace(/ .*/s, '') : text,
  );
  if (!match) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1)];
  return isDate(year, month, day) ? midnight(year, month, day) / DAY : undefined;
}

export function parseTime(text: string): number | undefined {
  if (/^[\d:. ]+[+-][\d: ]+$/.test(text)) throw unsupported('a TIME with an offset');
  const match = /^(\d+)(?::(\d+)(?::(\d+)(?:\.(\d*))?)?)?$/.exec(text.trim());
  if (!match) return undefined;
  const [hour, minute, second] = [Number(match[1]), Number(match[2] ?? 0), Number(match[3] ?? 0)];
  if (hour > 23 || minute > 59 || second > 59) return undefined;
  return clockTime(hour, minute, second) + Math.round(Number(`0.${match[4] ?? ''}0`) * SECOND);
}

/** As in Java's smart resolver, 30 February is the month's last day, and 24:00:00 is the next midnight. */
export function resolveTimestamp(fields: readonly number[], millis: number): number | undefined {
  const [year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0] = fields;
  const time = clockTime(hour, minute, second) + millis;
  if (year < 1 || month < 1 || month > 12 || day < 1 || day > 31 || minute > 59 || second > 59 || time > DAY) {
    return undefined;
  }
  return midnight(year, month, Math.min(day, daysInMonth(year, month))) + time;
}

export function parseTimestamp(text: string, precision: number): Timestamp | undefined {
  const match = /^(\d{4})-(\d\d?)-(\d\d?)(?: (\d\d?):(\d\d?):(\d\d?)(?:\.(\d{0,9}))?)?$/.exec(text);
  if (!match) return undefined;
  const fields = match.slice(1, 7).map((digits) => Number(digits ?? 0));
  const fraction = (match[7] ?? '').slice(0, precision);
  const time = resolveTimestamp(fields, fractionToMillis(fraction));
  return time === undefined ? undefined : withFineDigits(time, fraction);
}

/** A date, time, timestamp or interval. */
export function formatTemporal(time: Timestamp, { kind, precision }: DataType): string {
  const value = millisOf(time);
  if (kind === 'DATE') return formatTimestamp(inCalendar(value * DAY)).slice(0, 10);
  if (kind === 'TIME') {
    const text = formatTimestamp(timeOfDay(value)).slice(11, precision === 0 ? 19 : 20 + precision);
    return text.replace(/(\.\d+?)0+$/, '$1');
  }
  const [sign, size] = [value < 0 ? '-' : '+', Math.abs(value)];
  if (kind === 'INTERVAL_YEAR_MONTH') return `${sign}${Math.floor(size / 12)}-${String(size % 12).padStart(2, '0')}`;
  if (kind === 'INTERVAL_DAY_TIME') return `${sign}${Math.floor(size / DAY)} ${formatTimestamp(size % DAY).slice(11)}`;
  return `${formatTimestamp(withMillis(time, inCalendar))}000000`.slice(0, precision === 0 ? 19 : 20 + precision);
}
