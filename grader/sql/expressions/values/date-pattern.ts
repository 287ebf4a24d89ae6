import { unsupported } from '../../../model/errors.ts';
import { DAY } from '../../../model/time.ts';
import { quoted } from '../failures.ts';
import { dayOfYear, midnight } from './calendar.ts';
import { escapeRegex } from './java-regex.ts';
import { clockTime, fractionToMillis, resolveTimestamp } from './time-text.ts';

/** Flink uses both of Java's formatters, `DateTimeFormatter` and the older `SimpleDateFormat`, whose letters differ a little. */
export type Dialect = 'modern' | 'legacy';

/** A run of one letter, or else plain text. */
type Piece = { readonly letter: string; readonly count: number } | string;

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const NUMBERS: Record<string, (date: Date) => number> = {
  y: (date) => date.getUTCFullYear(),
  // The year of the week, which runs from Sunday to Saturday.
  Y: (date) => new Date(date.getTime() + (6 - date.getUTCDay()) * DAY).getUTCFullYear(),
  M: (date) => date.getUTCMonth() + 1,
  d: (date) => date.getUTCDate(),
  D: dayOfYear,
  H: (date) => date.getUTCHours(),
  k: (date) => date.getUTCHours() || 24,
  K: (date) => date.getUTCHours() % 12,
  h: (date) => date.getUTCHours() % 12 || 12,
  m: (date) => date.getUTCMinutes(),
  s: (date) => date.getUTCSeconds(),
  S: (date) => date.getUTCMilliseconds(),
};

/** The letters that each formatter knows. Any other makes the pattern invalid. */
const LETTERS = { modern: 'GuyDMLdgQqYwWEecFaBhKkHmsSAnNVvzOXxZp', legacy: 'GyYMLwWDdFEuaHkKhmsSzZX' };

function lacking(pattern: string): Error {
  return unsupported(`the date pattern ${quoted(pattern)}`);
}

/** Undefined where Java refuses the pattern. */
function split(pattern: string, dialect: Dialect): Piece[] | undefined {
  const pieces: Piece[] = [];
  for (const [text, letter] of pattern.matchAll(/([a-zA-Z])\1*|'(?:[^']|'')*'|./gs)) {
    if (text === "'" || (letter && !LETTERS[dialect].includes(letter))) return undefined;
    if (dialect === 'modern' && /^([#{}]|[dHhKkms]{3,})$/.test(text)) return undefined;
    if (dialect === 'modern' && /^[[\]]$/.test(text)) throw lacking(pattern);
    if (letter) pieces.push({ letter: dialect === 'modern' && letter === 'u' ? 'y' : letter, count: text.length });
    else pieces.push(text.length > 2 ? text.slice(1, -1).replaceAll("''", "'") : text.charAt(0));
  }
  return pieces;
}

function writer(piece: Piece, dialect: Dialect): ((date: Date) => string) | undefined {
  if (typeof piece === 'string') return () => piece;
  const { letter, count } = piece;
  const named = (name: string = ''): string => (count < 4 ? name.slice(0, 3) : name);
  if (count > 4 && letter !== 'S') return undefined;
  if (letter === 'E') return (date) => named(WEEKDAYS[date.getUTCDay()]);
  if (letter === 'M' && count > 2) return (date) => named(MONTHS[date.getUTCMonth()]);
  if (letter === 'a' && count === 1) return (date) => (date.getUTCHours() < 12 ? 'AM' : 'PM');
  if (letter === 'Q' && count < 3) return (date) => String(Math.floor(date.getUTCMonth() / 3) + 1).padStart(count, '0');
  const number = NUMBERS[letter];
  if (!number) return undefined;
  const digits = (date: Date, width: number): string => String(number(date)).padStart(width, '0');
  if (letter === 'S' && dialect === 'modern') return (date) => digits(date, 3).padEnd(count, '0').slice(0, count);
  return /y/i.test(letter) && count === 2 ? (date) => digits(date, 2).slice(-2) : (date) => digits(date, count);
}

/** Undefined where Java refuses the pattern. */
export function dateFormatter(pattern: string, dialect: Dialect): ((time: number) => string) | undefined {
  const writers = split(pattern, dialect)?.map((piece) => {
    const write = writer(piece, dialect);
    if (!write) throw lacking(pattern);
    return write;
  });
  if (!writers) return undefined;
  return (time) => {
    const date = new Date(time);
    let text = '';
    for (const write of writers) text += write(date);
    return text;
  };
}

const PARSED_LETTERS = 'yMdHmsS';

/** The modern formatter wants exact widths. The legacy one takes any, unless another number follows at once. */
function readerSource(piece: Piece, next: Piece | undefined, dialect: Dialect): string | undefined {
  if (typeof piece === 'string') return escapeRegex(piece);
  const { letter, count } = piece;
  if (!PARSED_LETTERS.includes(letter) || (letter === 'y' ? count !== 4 : letter !== 'S' && count > 2))
    return undefined;
  if (dialect === 'legacy') return `[ \\t]*(?<${letter}>${typeof next === 'object' ? `\\d{1,${count}}` : '\\d+'})`;
  return `(?<${letter}>\\d${count === 1 && letter !== 'S' ? '+' : `{${count}}`})`;
}

/**
 * Undefined where Java refuses the pattern. The legacy parser ignores what follows the match, and carries a field that
 * is out of range into the next.
 */
export function dateParser(pattern: string, dialect: Dialect): ((text: string) => number | undefined) | undefined {
  const pieces = split(pattern, dialect);
  if (!pieces) return undefined;
  const sources = pieces.map((piece, index) => readerSource(piece, pieces[index + 1], dialect));
  const letters = pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece.letter));
  if (sources.includes(undefined) || new Set(letters).size < letters.length) throw lacking(pattern);
  const regex = new RegExp(`^${sources.join('')}${dialect === 'modern' ? '$' : ''}`, 'u');
  return (text) => {
    const match = regex.exec(text);
    if (!match) return undefined;
    const { y = 1970, M = 1, d = 1, H = 0, m = 0, s = 0, S = '0' } = match.groups ?? {};
    if (dialect === 'modern') return resolveTimestamp([y, M, d, H, m, s].map(Number), fractionToMillis(S, 3));
    if (Number(y) < 1583) throw unsupported('a date before the Gregorian calendar');
    return midnight(Number(y), Number(M), Number(d)) + clockTime(Number(H), Number(m), Number(s)) + Number(S);
  };
}
