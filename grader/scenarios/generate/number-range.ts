import { at, distinct } from '../../model/arrays.ts';
import { powerOfTen } from '../../model/decimal.ts';
import { parseValue } from '../../model/parse-value.ts';
import type { Random } from '../../model/random.ts';
import { type DataType, isFloating } from '../../model/types.ts';
import type { Value } from '../../model/values.ts';

type Numeric = number | bigint;

export interface RangeEvidence {
  /** The author's `range`. */
  readonly ends: readonly [Numeric, Numeric] | undefined;
  readonly written: readonly Value[];
  /** The numbers that `batch` compares the column with, and all the others in it. */
  readonly bounds: readonly string[];
  readonly numbers: readonly string[];
}

/** Draws numbers or dates, the boundaries among them often. */
export function numberRange(type: DataType, evidence: RangeEvidence): (random: Random, deck: string) => Value {
  const parsed = (texts: readonly string[]): Numeric[] => finite(texts.map((text) => parseValue(text, type)));
  const [written, bounds] = [finite(evidence.written), parsed(evidence.bounds)];
  const known = evidence.ends ?? (written.length + bounds.length > 0 ? [...written, ...bounds] : fallback(type));
  const { toSteps, toValue } = stepsOf(type, known);
  const around = (values: readonly Numeric[]): bigint[] => values.map(toSteps).flatMap((n) => [n - 1n, n, n + 1n]);
  const fits = (steps: bigint): boolean => fitsType(toValue(steps), type);

  let points = known.map(toSteps);
  if (!evidence.ends) points.push(...around(bounds).filter(fits));
  if (!evidence.ends && distinct(points).length === 1) points = [...points, ...points.map((n) => n + 9n)].filter(fits);
  points.sort((a, b) => Number(a - b));
  const [min, max] = [at(points, 0), at(points, points.length - 1)];

  const inside = (values: readonly bigint[]): bigint[] => distinct(values).filter((n) => min <= n && n <= max);
  const edges = inside(around(bounds));
  const notable = inside([min, max, 0n, ...written.map(toSteps), ...around(parsed(evidence.numbers))]);
  const cards = [...edges, 'notable', 'notable', 'any', 'any', 'any', 'any'] as const;
  return (random, deck) => {
    const card = random.deal(deck, cards);
    if (card === 'notable') return toValue(random.deal(`${deck} notable`, notable));
    return toValue(card === 'any' ? min + ((max - min + 1n) * BigInt(random.below(2 ** 30))) / 2n ** 30n : card);
  };
}

function finite(values: readonly (Value | undefined)[]): Numeric[] {
  return values.filter((value): value is Numeric => typeof value === 'bigint' || Number.isFinite(value));
}

function fallback(type: DataType): Numeric[] {
  const ends = { DATE: ['2024-03-01', '2024-03-05'], TIME: ['08:00:00', '18:00:00'] }[type.kind as string];
  const values = finite((ends ?? ['1', '9', '99']).map((text) => parseValue(text, type)));
  return values.length > 0 ? values : [0n, powerOfTen(type.precision) - 1n];
}

function fitsType(value: Numeric, type: DataType): boolean {
  if (type.kind === 'DECIMAL') return (value < 0 ? -value : value) < powerOfTen(type.precision);
  if (type.kind === 'TIME') return value >= 0 && value < 86_400_000;
  return type.kind === 'DATE' || parseValue(String(value), type) !== undefined;
}

/**
 * Counts a type's values in whole steps. A floating-point step is a power of two, so that a sum is exact, and the
 * same in whichever order an engine adds and retracts.
 */
function stepsOf(
  type: DataType,
  known: readonly Numeric[],
): { toSteps(value: Numeric): bigint; toValue(steps: bigint): Numeric } {
  if (type.kind === 'BIGINT' || type.kind === 'DECIMAL') return { toSteps: BigInt, toValue: (steps) => steps };
  let step = type.kind === 'TIME' ? 1000 : 1;
  if (isFloating(type)) {
    const numbers = known.map(Number);
    const width = Math.max(...numbers) - Math.min(...numbers) || Math.abs(Math.max(...numbers)) || 1;
    for (step = 0.25; width / step < 16 && step > 2 ** -60; ) step /= 2;
  }
  return {
    toSteps: (value) => BigInt(Math.round(Number(value) / step)),
    toValue: (steps) => (type.kind === 'FLOAT' ? Math.fround(Number(steps) * step) : Number(steps) * step),
  };
}
