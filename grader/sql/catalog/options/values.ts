// The types that an option can have, each as strict as Flink's parser of it.
import { nearest } from '../../../model/nearest.ts';
import { parseDuration } from '../../../model/time.ts';
import { anyOf } from '../../../model/words.ts';

/** Gives the fix for a value that Flink cannot read, and undefined for one that it can. */
export type ValueType = (value: string) => string | undefined;

export type OptionTypes = Readonly<Record<string, ValueType>>;

export const text: ValueType = () => undefined;

export const boolean: ValueType = oneOf('true', 'false');

export const int: ValueType = whole(32);

export const long: ValueType = whole(64);

export const duration: ValueType = (value) =>
  millisecondsIn(value) === undefined ? "Write a whole number and a unit, such as '30 s' or '5 min'." : undefined;

/** In any letter case. */
export function oneOf(...choices: string[]): ValueType {
  return (value) =>
    choices.some((choice) => choice.toLowerCase() === value.toLowerCase()) ? undefined : choose(value, choices);
}

export function exactly(...choices: string[]): ValueType {
  return (value) => (choices.includes(value) ? undefined : choose(value, choices));
}

export function matching(pattern: RegExp, fix: string): ValueType {
  return (value) => (pattern.test(value) ? undefined : fix);
}

export function millisecondsIn(value: string): number | undefined {
  const [, amount, nano] = /^\s*(\d+)\s*(?:(ns|nano(?:second)?s?)|µs|micro(?:second)?s?)\s*$/i.exec(value) ?? [];
  return amount ? Math.floor(Number(amount) / (nano ? 1e6 : 1e3)) : parseDuration(value);
}

/** Flink reads both `a;b` and YAML's `[a, b]`. */
export function itemsIn(value: string): string[] {
  const items = /^\s*\[(.*)\]\s*$/s.exec(value)?.[1]?.split(',') ?? value.split(';');
  return items.map((item) => item.trim().replace(/^(['"])(.*)\1$/s, '$2')).filter((item) => item !== '');
}

function whole(bits: number): ValueType {
  const fits = (value: bigint): boolean => BigInt.asIntN(bits, value) === value;
  return (value) =>
    /^[-+]?\d{1,30}$/.test(value) && fits(BigInt(value)) ? undefined : `Write a whole number that fits ${bits} bits.`;
}

function choose(value: string, choices: readonly string[]): string {
  const meant = nearest(value, choices);
  return meant ? `Did you mean '${meant}'?` : `Write ${anyOf(choices.map((choice) => `'${choice}'`))}.`;
}
