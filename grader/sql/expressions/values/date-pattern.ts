import { unsupported } from '../../../model/errors.ts';
import { quoted } from '../failures.ts';

/** Flink uses both of Java's formatters, `DateTimeFormatter` and the older `SimpleDateFormat`, whose letters differ a little. */
export type Dialect = 'modern' | 'legacy';

/** A run of one letter. */
export interface Letters {
  readonly letter: string;
  readonly count: number;
  /** The width to which the `p`s before it pad it with spaces. */
  readonly padding: number;
}

/** Letters, plain text, or the pieces between square brackets. */
export type Piece = Letters | string | { readonly optional: readonly Piece[] };

/** Names are in English. */
export const MONTHS: readonly string[] =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAYS: readonly string[] = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** The runs of letters that each formatter takes. */
const RUNS: Readonly<Record<Dialect, RegExp>> = {
  modern:
    /^([FWac]|[dHhKkmsw]{1,2}|D{1,3}|z{1,4}|[GMLQqEeXxZ]{1,5}|c{3,5}|S{1,9}|[uyYgAnN]{1,19}|VV|[BOv]|[BOv]{4}|B{5}|p+)$/,
  legacy: /^([GyYMLwWDdFEuaHkKhmsSzZ]+|X{1,3})$/,
};

export function lackingPattern(pattern: string): Error {
  return unsupported(`the date pattern ${quoted(pattern)}`);
}

/** Undefined where Java refuses the pattern. */
export function splitPattern(pattern: string, dialect: Dialect): Piece[] | undefined {
  const whole: Piece[] = [];
  const open = [whole];
  let padding = 0;
  for (const [text, letter] of pattern.matchAll(/([a-zA-Z])\1*|'(?:[^']|'')*'|./gs)) {
    const pieces = open.at(-1);
    if (!pieces || text === "'" || (letter ? !RUNS[dialect].test(text) : padding > 0)) return undefined;
    if (letter && letter !== 'p') pieces.push({ letter, count: text.length, padding });
    else if (dialect === 'modern' && /^[#{}]$/.test(text)) return undefined;
    else if (dialect === 'modern' && text === ']') open.pop();
    else if (dialect === 'modern' && text === '[') {
      const optional: Piece[] = [];
      pieces.push({ optional });
      open.push(optional);
    } else if (!letter) pieces.push(text.length > 2 ? text.slice(1, -1).replaceAll("''", "'") : text.charAt(0));
    padding = letter === 'p' ? text.length : 0;
  }
  return open.length > 0 && padding === 0 ? whole : undefined;
}

/** Three letters of a name, all of them, or for the modern formatter's five, one. */
export function nameAt(count: number, name: string, dialect: Dialect): string {
  return count === 5 && dialect === 'modern' ? name.charAt(0) : count < 4 ? name.slice(0, 3) : name;
}
