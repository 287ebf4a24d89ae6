import { LONGEST_GAP } from '../../course/generate/rules.ts';
import { distinct } from '../../course/generate/values.ts';
import { DAY, parseDuration } from '../../model/time.ts';

// These read the text of `batch` loosely. They only aim the generator at likely boundaries: a miss costs no soundness.

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const UNIT = 'millisecond|second|minute|hour|day|week';
const COMPARES = '(?:<=|>=|<>|!=|<|>|=)';

/** A comparison with one number, or with two. */
const BOUND = String.raw`\s*(?:${COMPARES}\s*(${NUMBER})|(?:NOT\s+)?BETWEEN\s+(${NUMBER})\s+AND\s+(${NUMBER}))`;

/** The durations in a query: its intervals, the units that it truncates times to, and its bounds on a `date_diff`. */
export function durationsIn(batch: string): number[] {
  const matches = (pattern: string): RegExpExecArray[] => [...batch.matchAll(new RegExp(pattern, 'gi'))];
  const durations = [
    ...matches(String.raw`\bINTERVAL[('\s]*(\d{1,6})[)'\s]*(${UNIT})`).map(([, n, unit]) => durationOf(n, unit)),
    ...matches(String.raw`\bdate_?trunc\s*\(\s*'(${UNIT})`).map(([, unit]) => durationOf('1', unit)),
    ...matches(String.raw`\bdate_?(?:diff|sub)\s*\(\s*'(${UNIT})[^()]*\)+${BOUND}`).flatMap(([, unit, ...bounds]) =>
      bounds.map((bound) => durationOf(bound, unit)),
    ),
  ];
  return distinct(durations).filter((duration) => duration > 0 && duration <= LONGEST_GAP);
}

function durationOf(amount: string = '0', unit: string = ''): number {
  const size = unit.toLowerCase() === 'week' ? 7 * DAY : (parseDuration(`1${unit}`) ?? 0);
  return Math.round(Math.abs(Number(amount)) * size);
}

export function numbersIn(batch: string): string[] {
  return distinct(batch.match(new RegExp(String.raw`(?<![\w.])${NUMBER}\b`, 'g')) ?? []);
}

/** The numbers that a query compares a column with. */
export function boundsIn(batch: string, column: string): string[] {
  const after = String.raw`\b(\w+)"?${BOUND}`;
  const before = String.raw`(?<![\w.])(${NUMBER})\s*${COMPARES}\s*(?:\w+\.)?"?(\w+)`;
  const found = [
    ...[...batch.matchAll(new RegExp(after, 'gi'))].map(([, name, ...numbers]) => ({ name, numbers })),
    ...[...batch.matchAll(new RegExp(before, 'g'))].map(([, number, name]) => ({ name, numbers: [number] })),
  ];
  return found
    .filter(({ name }) => name?.toLowerCase() === column.toLowerCase())
    .flatMap(({ numbers }) => numbers.filter((number) => number !== undefined));
}

/** Whether a query joins on columns of these two names. */
export function equates(batch: string, a: string, b: string): boolean {
  const pairs = [...batch.matchAll(/\b(\w+)"?\s*=\s*(?:\w+\.)?"?(\w+)/g)].map(([, left, right]) => `${left}=${right}`);
  const using = [...batch.matchAll(/\bUSING\s*\(([^)]*)\)/gi)].flatMap(([, list]) => list?.match(/\w+/g) ?? []);
  const all = [...pairs, ...using.map((name) => `${name}=${name}`)].map((pair) => pair.toLowerCase());
  return all.includes(`${a}=${b}`.toLowerCase()) || all.includes(`${b}=${a}`.toLowerCase());
}
