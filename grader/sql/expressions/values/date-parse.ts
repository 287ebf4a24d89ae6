import { unsupported } from '../../../model/errors.ts';
import { CLOCK_START } from '../../../model/table.ts';
import { DAY, HOUR } from '../../../model/time.ts';
import { dayOfYear, midnight } from './calendar.ts';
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
import { escapeRegex } from './java-regex.ts';
import { clockTime, fractionToMillis, resolveTimestamp } from './time-text.ts';

export interface ParsedTime {
  readonly local: number;
  /** From UTC, where the text gives one and the parser heeds it. */
  readonly offset?: number | undefined;
}

/** What one run of letters matches, and the number that it means. */
interface Reader {
  readonly field: string;
  readonly source: string;
  read(text: string): number;
}

/** By letter, in the order in which they were read. */
type Fields = ReadonlyMap<string, number>;

/** The zones whose names the legacy parser is known to read, in hours from UTC. */
const ZONE_NAMES: Readonly<Record<string, number>> = {
  UTC: 0,
  GMT: 0,
  CET: 1,
  CEST: 2,
  EST: -5,
  EDT: -4,
  PST: -8,
  PDT: -7,
};

function readOffset(text: string): number {
  const [, sign, hours, minutes = 0] = /([+-])(\d\d?):?(\d\d)?/.exec(text) ?? [];
  if (sign) return clockTime(Number(hours), Number(minutes), 0) * (sign === '-' ? -1 : 1);
  const named = text === 'Z' ? 0 : ZONE_NAMES[text.toUpperCase()];
  if (named === undefined) throw unsupported(`the time zone ${text} in a text`);
  return named * HOUR;
}

function zoneSource({ letter, count }: Letters, dialect: Dialect): string {
  const [hours, colon] = [String.raw`[+-]\d\d`, String.raw`[+-]\d\d:\d\d`];
  if (/x/i.test(letter)) {
    const short = dialect === 'modern' ? `${hours}(?:\\d\\d)?` : hours;
    return `${letter === 'X' ? 'Z|' : ''}${count === 1 ? short : count % 2 === 0 ? `${hours}\\d\\d` : colon}`;
  }
  if (dialect === 'legacy') return String.raw`GMT[+-]\d\d?:\d\d|${hours}\d\d|[A-Z]{3,4}`;
  if (letter === 'Z' && count !== 4) return count < 4 ? `${hours}\\d\\d` : `Z|${colon}`;
  return String.raw`(?:UTC|GMT)?[+-]\d\d?(?::\d\d)?|[A-Z][a-z]+(?:/\w+)+|[A-Z]{1,4}`;
}

/** The modern parser wants the one form that it would write. The legacy one takes either, in any letter case. */
function oneOf(field: string, names: readonly string[], count: number, dialect: Dialect): Reader {
  const forms = (dialect === 'legacy' ? [4, 3] : [count]).flatMap((size) =>
    names.map((name) => nameAt(size, name, dialect)),
  );
  const read = (text: string): number => names.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase()));
  return { field, source: forms.join('|'), read: (text) => read(text) + (field === 'M' ? 1 : 0) };
}

function numberReader({ letter, count }: Letters, abuts: boolean, dialect: Dialect): Reader {
  const field = letter === 'L' ? 'M' : letter === 'u' ? 'y' : letter;
  const short = /[yY]/.test(field) && count <= 2;
  if (dialect === 'legacy') {
    // A year of two digits is within 80 years before today, or 20 after.
    const earliest = new Date(CLOCK_START).getUTCFullYear() - 80;
    const inCentury = (year: number): number => earliest + ((year + 100 - (earliest % 100)) % 100);
    const read = (text: string): number => (short && /^\s*\d\d$/.test(text) ? inCentury(Number(text)) : Number(text));
    return { field, source: `[ \\t]*\\d${abuts ? `{1,${count}}` : '+'}`, read };
  }
  if (letter === 'S') return { field, source: `\\d{${count}}`, read: fractionToMillis };
  const width =
    letter !== 'n' && count > 1 && !(letter === 'D' && count === 2) && !(field === 'y' && count === 3) ? '' : ',19';
  const read = (text: string): number =>
    letter === 'n' ? Math.floor(Number(text) / 1e6) : Number(text) + (short && count === 2 ? 2000 : 0);
  return { field: letter === 'n' ? 'S' : field, source: `\\d{${count}${width}}`, read };
}

function readerOf(piece: Letters, next: Piece | undefined, dialect: Dialect): Reader | undefined {
  const { letter, count, padding } = piece;
  if (padding > 0 || (dialect === 'legacy' && letter === 'u')) return undefined;
  if (/[VvzOXxZ]/.test(letter)) {
    return { field: 'Z', source: zoneSource(piece, dialect), read: dialect === 'legacy' ? readOffset : () => 0 };
  }
  if (letter === 'a') return oneOf(letter, ['AM', 'PM'], count, dialect);
  if (letter === 'G') return count < 4 ? oneOf(letter, ['AD'], count, dialect) : undefined;
  if (letter === 'E') return oneOf(letter, WEEKDAYS, count, dialect);
  if (/[ML]/.test(letter) && count > 2) return oneOf('M', MONTHS, count, dialect);
  return /[uyYwMLdDHkKhmsSn]/.test(letter) ? numberReader(piece, typeof next === 'object', dialect) : undefined;
}

/** A field that is read twice must agree with itself, and one that Flink does not ask for is only checked. */
function resolveModern(pairs: readonly (readonly [string, number])[]): ParsedTime | undefined {
  const fields: Fields = new Map(pairs);
  const { y, M, d, D, E, a, H, k, K, h, m = 0, s = 0, S = 0 } = Object.fromEntries(fields);
  if (pairs.some(([field, value]) => fields.get(field) !== value) || (h ?? 0) > 12 || (K ?? 0) > 11 || (k ?? 0) > 24) {
    return undefined;
  }
  const withinHalf = h ?? K;
  const hour =
    H ??
    (k === undefined ? undefined : k % 24) ??
    (withinHalf === undefined || a === undefined ? undefined : (withinHalf % 12) + 12 * a);
  if (hour !== undefined && a !== undefined && Number(hour % 24 >= 12) !== a) return undefined;
  const counted =
    y !== undefined && D !== undefined && (M === undefined || d === undefined)
      ? new Date(midnight(y, 1, D))
      : undefined;
  if (counted && (counted.getUTCFullYear() !== y || (M ?? counted.getUTCMonth() + 1) !== counted.getUTCMonth() + 1))
    return undefined;
  const day = counted ? [y ?? 0, counted.getUTCMonth() + 1, counted.getUTCDate()] : [y ?? 1970, M ?? 1, d ?? 1];
  const [start, local] = [resolveTimestamp(day, 0), resolveTimestamp([...day, hour ?? 0, m, s], S)];
  if (start === undefined || local === undefined) return undefined;
  const date = counted ?? (y !== undefined && M !== undefined && d !== undefined ? new Date(start) : undefined);
  return date && ((E ?? date.getUTCDay()) !== date.getUTCDay() || (D ?? dayOfYear(date)) !== dayOfYear(date))
    ? undefined
    : { local };
}

/** Of two fields that say the same, the later one counts. One that is out of range carries into the next. */
function resolveLegacy(pairs: readonly (readonly [string, number])[]): ParsedTime {
  const {
    y = 1970,
    Y,
    M = 1,
    d = 1,
    D = 1,
    w = 1,
    E = 0,
    a = 0,
    H,
    k = 0,
    K,
    h = 0,
    m = 0,
    s = 0,
    S = 0,
    Z,
  } = Object.fromEntries(pairs);
  const last = (letters: string): string | undefined => pairs.findLast(([field]) => letters.includes(field))?.[0];
  const year = last('yY') === 'Y' ? (Y ?? y) : y;
  if (year < 1583) throw unsupported('a date before the Gregorian calendar');
  const newYear = midnight(year, 1, 1);
  const byWeek = newYear + (7 * (w - 1) + E - new Date(newYear).getUTCDay()) * DAY;
  const by = last('yY') === 'Y' ? 'w' : last('dDw');
  const day = by === 'w' ? byWeek : by === 'D' ? midnight(year, 1, D) : midnight(year, M, d);
  const hour = /[Hk]/.test(last('HkKh') ?? '') ? (H ?? (k === 24 ? 0 : k)) : (K ?? (h === 12 ? 0 : h)) + 12 * a;
  return { local: day + clockTime(hour, m, s) + S, offset: Z };
}

export type DateParser = (text: string) => ParsedTime | undefined;

/** Undefined where Java refuses the pattern. The legacy parser ignores what follows the match. */
export function dateParser(pattern: string, dialect: Dialect): DateParser | undefined {
  const pieces = splitPattern(pattern, dialect);
  if (!pieces) return undefined;
  const readers: Reader[] = [];
  const sourceOf = (piece: Piece, index: number, all: readonly Piece[]): string => {
    if (typeof piece === 'string') return escapeRegex(piece);
    if ('optional' in piece) return `(?:${piece.optional.map(sourceOf).join('')})?`;
    const reader = readerOf(piece, all[index + 1], dialect);
    if (!reader) throw lackingPattern(pattern);
    readers.push(reader);
    return `(${reader.source})`;
  };
  const source = pieces.map(sourceOf).join('');
  const regex = dialect === 'modern' ? new RegExp(`^${source}$`, 'u') : new RegExp(`^${source}`, 'iu');
  return (text) => {
    const match = regex.exec(text);
    if (!match) return undefined;
    const pairs = readers.flatMap(({ field, read }, index) => {
      const found = match[index + 1];
      return found === undefined ? [] : [[field, read(found)] as const];
    });
    return dialect === 'modern' ? resolveModern(pairs) : resolveLegacy(pairs);
  };
}
