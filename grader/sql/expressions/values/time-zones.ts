import { unsupported } from '../../../model/errors.ts';
import { DAY, type Timestamp, withMillis } from '../../../model/time.ts';
import { quoted } from '../failures.ts';
import { clockTime } from './time-text.ts';

/** A zone's offset from UTC at an instant, in milliseconds. */
export type Zone = (instant: number) => number;

function parseOffset(name: string): number | undefined {
  const match = /^(?:UTC|GMT(?:([+-])(\d\d?)(?::(\d\d)(?::(\d\d))?)?)?)$/.exec(name);
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = 0, seconds = 0] = match;
  return (sign === '-' ? -1 : 1) * clockTime(Number(hours), Number(minutes), Number(seconds));
}

/** `UTC`, `GMT+02:00` or `Europe/Paris`. Java reads a misspelt name as UTC, but we cannot tell one from a zone that we lack. */
export function zoneNamed(name: string): Zone {
  const fixed = parseOffset(name);
  if (fixed !== undefined && Math.abs(fixed) < DAY) return () => fixed;
  const format = /^[A-Z]\w+(\/[A-Z][\w+-]*)*$/.test(name) ? offsetFormat(name) : undefined;
  if (!format) throw unsupported(`the time zone ${quoted(name)}`);
  return (instant) => parseOffset(format.format(instant).replace(/.* /, '')) ?? 0;
}

/** Whether Java has a region of this name. Most of the three-letter names that `Intl` takes are none. */
export function isRegion(name: string): boolean {
  return /^([A-Z]\w+(\/[A-Z][\w+-]*)+|[A-Z][a-z]+|[CEMW]ET|PRC|[CEMP]ST\d[CEMP]DT)$/.test(name) && !!offsetFormat(name);
}

function offsetFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
}

/** A local time that occurs twice is the later one, and one that is skipped keeps the offset before the change. */
export function toInstant(local: number, zone: Zone): number {
  const after = zone(local + DAY);
  return local - (zone(local - after) === after ? after : zone(local - DAY));
}

export const UTC: Zone = () => 0;

/** What a clock in the zone shows at an instant. */
export function toLocal(instant: Timestamp, zone: Zone): Timestamp {
  return withMillis(instant, (time) => time + zone(time));
}

/** As `toInstant`, but by `java.time`, for which a local time that occurs twice is the earlier one. */
export function toEarlierInstant(local: Timestamp, zone: Zone): Timestamp {
  return withMillis(local, (time) => {
    const before = zone(time - DAY);
    return zone(time - before) === before ? time - before : toInstant(time, zone);
  });
}
