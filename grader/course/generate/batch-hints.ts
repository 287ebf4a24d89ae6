import { DAY, parseDuration } from '../../model/time.ts';
import { distinct } from './values.ts';

// These read the text of `batch` loosely. They only aim the generator at likely boundaries: a miss costs no soundness.

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const UNIT = 'millisecond|second|minute|hour|day|week';
const COMPARES = '(?:<=|>=|<>|!=|<|>|=)';

/** The durations in a query: its intervals, and the units that it truncates times to. */
export function durationsIn(batch: string): number[] {
  const intervals = batch.matchAll(new RegExp(String.raw`\bINTERVAL\s*[('\s]*(\d{1,6})[)'\s]*(${UNIT})`, 'gi'));
  const truncations = batch.matchAll(new RegExp(String.raw`\bdate_?trunc\s*\(\s*'()(${UNIT})`, 'gi'));
  const durations = [...intervals, ...truncations].map(([, amount, unit = '']) => {
    const size = unit.toLowerCase() === 'week' ? 7 * DAY : (parseDuration(`1${unit}`) ?? 0);
    return Number(amount || 1) * size;
  });
  return distinct(durations).filter((duration) => duration > 0);
}

export function numbersIn(batch: string): string[] {
  return distinct(batch.match(new RegExp(String.raw`(?<![\w.])${NUMBER}\b`, 'g')) ?? []);
}

/** The numbers that a query compares a column with. */
export function boundsIn(batch: string, column: string): string[] {
  const after = String.raw`(\w+)"?\s*(?:${COMPARES}\s*(${NUMBER})|(?:NOT\s+)?BETWEEN\s+(${NUMBER})\s+AND\s+(${NUMBER}))`;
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
  const pairs = [...batch.matchAll(/(\w+)"?\s*=\s*(?:\w+\.)?"?(\w+)/g)].map(([, left, right]) => `${left}=${right}`);
  const using = [...batch.matchAll(/\bUSING\s*\(([^)]*)\)/gi)].flatMap(([, list]) => list?.match(/\w+/g) ?? []);
  const all = [...pairs, ...using.map((name) => `${name}=${name}`)].map((pair) => pair.toLowerCase());
  return all.includes(`${a}=${b}`.toLowerCase()) || all.includes(`${b}=${a}`.toLowerCase());
}
