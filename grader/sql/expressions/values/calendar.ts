import { unsupported } from '../../../model/errors.ts';
import { DAY } from '../../../model/time.ts';

const FIRST_INSTANT = -62_167_219_200_000;
const LAST_INSTANT = 253_402_300_799_999;

export function isInCalendar(time: number): boolean {
  return time >= FIRST_INSTANT && time <= LAST_INSTANT;
}

/** Gives back a computed time, if it is one that we print as Flink does. */
export function inCalendar(time: number): number {
  if (isInCalendar(time)) return time;
  throw unsupported('a time outside the years 0 to 9999');
}

/** Midnight of a day. Months and days count from 1, and carry over when they are out of range. */
export function midnight(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month - 1, day);
}

export function daysInMonth(year: number, month: number): number {
  return new Date(midnight(year, month + 1, 0)).getUTCDate();
}

export function isDate(year: number, month: number, day: number): boolean {
  return year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month);
}

export function floorTo(time: number, unit: number): number {
  return Math.floor(time / unit) * unit;
}

export function timeOfDay(time: number): number {
  return time - floorTo(time, DAY);
}

/** A day that the new month lacks becomes its last. */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + 1 + months];
  return midnight(year, month, Math.min(date.getUTCDate(), daysInMonth(year, month))) + timeOfDay(time);
}

/** Whole months, with Flink's way of looking at the time of day only where the days match. */
export function monthsBetween(from: number, to: number): number {
  const [fromDay, toDay] = [floorTo(from, DAY), floorTo(to, DAY)];
  const [early, late] = [Math.min(fromDay, toDay), Math.max(fromDay, toDay)];
  let count = Math.floor((late - early) / DAY / 31);
  while (addMonths(early, count + 1) <= late) count++;
  const months = toDay < fromDay ? 0 - count : count;
  return addMonths(fromDay, months) === toDay && timeOfDay(to) < timeOfDay(from) ? months - 1 : months;
}

export function dayOfYear(date: Date): number {
  return Math.floor((date.getTime() - midnight(date.getUTCFullYear(), 1, 1)) / DAY) + 1;
}

/** The Thursday of a date's ISO week, which decides the week's year and number. */
export function isoThursday(date: Date): Date {
  return new Date(date.getTime() + (4 - (date.getUTCDay() || 7)) * DAY);
}
