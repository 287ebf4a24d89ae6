import { HOUR, MINUTE, SECOND } from './time.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;

/** Each names a year, a month and a day, or a `first` and a `second` of which only one can be the month. */
const DATES: readonly RegExp[] = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)(?!\d)/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})/,
  /^(?<day>\d\d?)(?:st|nd|rd|th)?[- ](?<month>[a-z]{3,9})\.?,?[- ](?<year>\d{4})/,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/,
  /^(?<first>\d\d?)[-/](?<second>\d\d?)[-/](?<year>\d{4})/,
];

const TIME = /^(\d\d?):?(\d\d)(?::?(\d\d)(?:[.,](\d{1,3})0*)?)? ?(am|pm)?$/;

const ZONE = / ?(?:z|utc|gmt|(?:utc|gmt)?([+-])(\d\d)(?::?([0-5]\d))?)$/;

function simplify(text: string): string {
  return text.trim().toLowerCase().replace(/\s+/g, ' ');
}

/** Reads any spelling of a date, with or without a time, that can mean only one instant. Without a zone it is UTC. */
export function parseTimestamp(text: string): number | undefined {
  const simple = simplify(text).replace(WEEKDAY, '');
  for (const pattern of DATES) {
    const match = pattern.exec(simple);
    if (!match?.groups) continue;
    const midnight = dateOf(match.groups);
    const rest = simple.slice(match[0].length);
    if (midnight === undefined || rest === '') return midnight;
    const [, clock = ''] = /^(?:t|,? (?:at )?)(.*)$/.exec(rest) ?? [];
    const time = parseTime(clock.replace(ZONE, ''));
    const [, sign, hours = '0', minutes = '0'] = ZONE.exec(clock) ?? [];
    const offset = (Number(hours) * HOUR + Number(minutes) * MINUTE) * (sign === '-' ? -1 : 1);
    return time === undefined ? undefined : midnight + time - offset;
  }
  return undefined;
}

/** Milliseconds since midnight. */
export function parseTime(text: string): number | undefined {
  const match = TIME.exec(simplify(text));
  if (!match) return undefined;
  const [, hours, minutes, seconds = '0', fraction = '', half] = match;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === 'pm' ? 12 : 0) : Number(hours);
  return hour * HOUR + Number(minutes) * MINUTE + Number(seconds) * SECOND + Number(fraction.padEnd(3, '0'));
}

function dateOf(parts: Readonly<Record<string, string>>): number | undefined {
  const { year, month = '', day, first, second } = parts;
  if (first === undefined) {
    const number = /^\d/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.startsWith(month)) + 1;
    return calendarDate(Number(year), number, Number(day));
  }
  const [low, high] = [Math.min(Number(first), Number(second)), Math.max(Number(first), Number(second))];
  return low === high || high > 12 ? calendarDate(Number(year), low, high) : undefined;
}

function calendarDate(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}
