// Times as an instructor or an LMS writes them. Where one can mean two instants, the student gets the better.

import { parseTimestamp } from '../model/parse-time.ts';
import { DAY } from '../model/time.ts';

/** Throws a message that gives the reason and the fix, with the place added. */
type Fail = (message: string) => never;

/** A date with no time is due when that day ends. */
export function readDueTime(text: string, timeZone: string | undefined, fail: Fail): number {
  return Math.max(...instantsOf(text, '23:59:59.999', timeZone, fail));
}

/** A date with no time counts from when that day begins. */
export function readHandInTime(text: string, timeZone: string | undefined, fail: Fail): number {
  return Math.min(...instantsOf(text, '00:00', timeZone, fail));
}

/** `2027-02-12 23:59 Europe/Berlin` */
export function formatCourseTime(instant: number, timeZone: string = 'UTC'): string {
  const local = new Date(instant + offsetAt(instant, timeZone)).toISOString();
  return `${local.slice(0, 10)} ${local.slice(11, 16)} ${timeZone}`;
}

export function isTimeZone(name: string): boolean {
  // Intl also takes abbreviations, and reads BST as Dhaka and EST as a zone with no summer time.
  if (!/^(UTC|[a-z]+\/.+)$/i.test(name)) return false;
  try {
    return Number.isFinite(offsetAt(0, name));
  } catch {
    return false;
  }
}

/** There are two in the hour that a change of the clocks repeats or skips. */
function instantsOf(text: string, otherwise: string, timeZone: string | undefined, fail: Fail): number[] {
  const time = text.trim().replace(/(?<=:\d\d[.,]\d{3})\d+/, '');
  // Only a time that names no zone still reads with one added.
  const local = parseTimestamp(`${time} UTC`) ?? parseTimestamp(`${time} ${otherwise} UTC`);
  if (local === undefined) {
    return [parseTimestamp(time) ?? fail(`\`${text}\` does not name one time. Write it as in 2027-02-12 23:59.`)];
  }
  if (timeZone === undefined) {
    fail(`\`${text}\` names no time zone. Add one to course.yaml, as in \`timeZone: Europe/Berlin\`.`);
  }
  const candidates = [local - DAY, local + DAY].map((near) => local - offsetAt(near, timeZone));
  const real = candidates.filter((instant) => instant + offsetAt(instant, timeZone) === local);
  return real.length > 0 ? real : candidates;
}

function offsetAt(instant: number, timeZone: string): number {
  const shown = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(instant);
  const [offset = 'Z'] = /[+-]\d\d:\d\d/.exec(shown) ?? [];
  return -Date.parse(`1970-01-01T00:00${offset}`);
}
