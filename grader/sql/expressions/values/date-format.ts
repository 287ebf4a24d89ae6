import { DAY, MINUTE, millisOf, NANOS_PER_MILLI, nanosOf, type Timestamp } from '../../../model/time.ts';
import { quoted, runtimeError } from '../failures.ts';
import { dayOfYear, inCalendar, timeOfDay } from './calendar.ts';
import {
  type Dialect,
  type Letters,
  lackingPattern,
  MONTHS,
  nameAt,
  type Piece,
  splitPattern,
  WEEKDAYS,
} from './date-pattern.ts';

/** A local time. Only the legacy formatter is told its zone, and its offset from UTC. */
interface Moment {
  readonly date: Date;
  readonly nanos: number;
  readonly offset: number;
  readonly zone: string;
}

type Writer = (moment: Moment) => string;

/** A week runs from Sunday to Saturday, and belongs to the year in which it ends. */
function saturday(date: Date): Date {
  return new Date(date.getTime() + (6 - date.getUTCDay()) * DAY);
}

const year = (date: Date): number => date.getUTCFullYear();
const month = (date: Date): number => date.getUTCMonth() + 1;
const quarter = (date: Date): number => Math.ceil(month(date) / 3);
const weekday = (date: Date): number => date.getUTCDay() + 1;

type Numbers = Readonly<Record<string, (date: Date, nanos: number) => number>>;

const COMMON: Numbers = {
  y: year,
  Y: (date) => year(saturday(date)),
  M: month,
  L: month,
  w: (date) => Math.ceil(dayOfYear(saturday(date)) / 7),
  W: (date) => Math.ceil((date.getUTCDate() + 6 - date.getUTCDay()) / 7),
  d: (date) => date.getUTCDate(),
  D: dayOfYear,
  H: (date) => date.getUTCHours(),
  k: (date) => date.getUTCHours() || 24,
  K: (date) => date.getUTCHours() % 12,
  h: (date) => date.getUTCHours() % 12 || 12,
  m: (date) => date.getUTCMinutes(),
  s: (date) => date.getUTCSeconds(),
};

const MODIFIED_JULIAN_DAY_OF_1970 = 40_587;

const NUMBERS: Readonly<Record<Dialect, Numbers>> = {
  modern: {
    ...COMMON,
    u: year,
    Q: quarter,
    q: quarter,
    e: weekday,
    c: weekday,
    F: (date) => ((date.getUTCDate() - 1) % 7) + 1,
    g: (date) => Math.floor(date.getTime() / DAY) + MODIFIED_JULIAN_DAY_OF_1970,
    A: (date) => timeOfDay(date.getTime()),
    n: (date, nanos) => date.getUTCMilliseconds() * NANOS_PER_MILLI + nanos,
    N: (date, nanos) => timeOfDay(date.getTime()) * NANOS_PER_MILLI + nanos,
  },
  legacy: {
    ...COMMON,
    u: (date) => date.getUTCDay() || 7,
    F: (date) => Math.ceil(date.getUTCDate() / 7),
    S: (date) => date.getUTCMilliseconds(),
  },
};

function dayPeriod(date: Date): string {
  const [hour, sharp] = [date.getUTCHours(), date.getUTCMinutes() === 0];
  if (hour % 12 === 0 && sharp) return hour === 0 ? 'midnight' : 'noon';
  if (hour < 6 || hour >= 21) return 'at night';
  return `in the ${hour < 12 ? 'morning' : hour < 18 ? 'afternoon' : 'evening'}`;
}

function offsetText(offset: number, { letter, count }: Letters): string {
  if (offset === 0 && letter === 'X') return 'Z';
  const minutes = Math.trunc(Math.abs(offset) / MINUTE);
  const parts = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0'));
  const shown = letter === 'X' && count === 1 ? parts.slice(0, 1) : parts;
  return (offset < 0 ? '-' : '+') + shown.join(letter === 'X' && count === 3 ? ':' : '');
}

/** Where `Intl` has only an offset, Java has a name of its own. */
function zoneName({ date, offset, zone }: Moment, count: number, pattern: string): string {
  if (/^GMT[+-]/.test(zone)) return `GMT${offsetText(offset, { letter: 'X', count: 3, padding: 0 })}`;
  const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: count < 4 ? 'short' : 'long' });
  const name = format.formatToParts(date.getTime() - offset).at(-1)?.value;
  if (!name || /\d/.test(name)) throw lackingPattern(pattern);
  return name;
}

/** For the letters that stand for a name at this length. */
function nameWriter({ letter, count }: Letters, dialect: Dialect): Writer | undefined {
  const named = (name: string = ''): string => nameAt(count, name, dialect);
  if (letter === 'a') return ({ date }) => (date.getUTCHours() < 12 ? 'AM' : 'PM');
  if (letter === 'G') return () => (count === 4 && dialect === 'modern' ? 'Anno Domini' : named('AD'));
  if (letter === 'B') return ({ date }) => dayPeriod(date);
  if (letter === 'E' || (count > 2 && /[ec]/.test(letter))) return ({ date }) => named(WEEKDAYS[date.getUTCDay()]);
  if (count > 2 && /[ML]/.test(letter)) return ({ date }) => named(MONTHS[date.getUTCMonth()]);
  if (count < 3 || !/q/i.test(letter)) return undefined;
  const long = (date: Date): string => `${['1st', '2nd', '3rd', '4th'][quarter(date) - 1]} quarter`;
  return ({ date }) => (count === 3 ? `Q${quarter(date)}` : named(long(date)));
}

function needsZone(piece: Piece): boolean {
  return typeof piece === 'object' && 'letter' in piece && /[VvzOXxZ]/.test(piece.letter);
}

function lettersWriter(piece: Letters, dialect: Dialect, pattern: string): Writer {
  const { letter, count } = piece;
  if (needsZone(piece)) {
    return (moment) => {
      if (dialect === 'modern') {
        const reason = `the date pattern ${quoted(pattern)} asks for a time zone, and DATE_FORMAT has none`;
        throw runtimeError(reason, "Write the zone as plain text, such as ''Z''.");
      }
      return letter === 'z' ? zoneName(moment, count, pattern) : offsetText(moment.offset, piece);
    };
  }
  const number = NUMBERS[dialect][letter === 'S' && dialect === 'modern' ? 'n' : letter];
  const digits = ({ date, nanos }: Moment, width: number): string => String(number?.(date, nanos)).padStart(width, '0');
  if (letter === 'S' && dialect === 'modern') return (moment) => digits(moment, 9).slice(0, count);
  if (count === 2 && (number === year || letter === 'Y')) return (moment) => digits(moment, 2).slice(-2);
  return nameWriter(piece, dialect) ?? ((moment) => digits(moment, count));
}

function writerOf(pieces: readonly Piece[], dialect: Dialect, pattern: string): Writer {
  const writers = pieces.map((piece): Writer => {
    if (typeof piece === 'string') return () => piece;
    if ('optional' in piece) return writerOf(piece.optional.some(needsZone) ? [] : piece.optional, dialect, pattern);
    const write = lettersWriter(piece, dialect, pattern);
    return piece.padding > 0 ? (moment) => write(moment).padStart(piece.padding) : write;
  });
  return (moment) => {
    let text = '';
    for (const write of writers) text += write(moment);
    return text;
  };
}

/** Writes a local time. */
export type DateFormatter = (time: Timestamp, offset?: number, zone?: string) => string;

/** Undefined where Java refuses the pattern. */
export function dateFormatter(pattern: string, dialect: Dialect): DateFormatter | undefined {
  const pieces = splitPattern(pattern, dialect);
  const write = pieces && writerOf(pieces, dialect, pattern);
  return (
    write &&
    ((time, offset = 0, zone = 'UTC') =>
      write({ date: new Date(inCalendar(millisOf(time))), nanos: nanosOf(time), offset, zone }))
  );
}
