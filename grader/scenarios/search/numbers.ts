// The numbers that the search tries. Each type's values are counted in whole steps.
import type { ColumnRule } from '../../course/generate/rules.ts';
import { parseDecimal, powerOfTen } from '../../model/decimal.ts';
import { type DataType, isFloating, isInteger } from '../../model/types.ts';
import type { Value } from '../../model/values.ts';

export interface Grid {
  /** The ends of the type, or of the range that is promised. */
  readonly min: bigint;
  readonly max: bigint;
  /** How many steps make 1. */
  readonly one: bigint;
  /** Leaves out what lies beyond the ends. */
  values(steps: readonly bigint[]): Value[];
}

const BITS: Readonly<Record<string, bigint>> = { TINYINT: 7n, SMALLINT: 15n, INT: 31n, BIGINT: 63n };

/** Undefined for a type that holds no numbers. */
export function gridOf(type: DataType, { range }: ColumnRule): Grid | undefined {
  const whole = type.kind === 'BIGINT' || type.kind === 'DECIMAL';
  if (!whole && !isInteger(type) && !isFloating(type)) return undefined;
  // Sums of these floating-point values are exact, and so the same in whichever order an engine adds and retracts.
  const [fraction, floatingMax] = type.kind === 'FLOAT' ? [4n, 2n ** 12n] : [16n, 2n ** 32n];
  const one = isFloating(type) ? fraction : powerOfTen(type.scale);
  const bits = BITS[type.kind];
  const greatest = bits ? 2n ** bits - 1n : isFloating(type) ? floatingMax : powerOfTen(type.precision) - 1n;
  const toSteps = (end: number | bigint, round: (n: number) => number): bigint =>
    typeof end === 'bigint' ? end : BigInt(round(end * Number(one)));
  const [min, max] = range
    ? [toSteps(range[0], Math.ceil), toSteps(range[1], Math.floor)]
    : [bits ? -greatest - 1n : -greatest, greatest];
  const values = (steps: readonly bigint[]): Value[] =>
    steps.filter((n) => min <= n && n <= max).map((n) => (whole ? n : Number(n) / Number(one)));
  return { min, max, one, values };
}

function stepsOf({ one }: Grid, text: string): bigint[] {
  const decimal = parseDecimal(text);
  return decimal ? [(decimal.unscaled * one) / powerOfTen(decimal.scale)] : [];
}

/** The fractions are those that a double holds a little too low or too high. */
const EDGES = '0 0 0 1 -1 -2.5 0.5 0.29 1.15 4.35 -8.2 19.99 99 101 128 -129 256 1001 32768 65537'.split(' ');

/** Zero, negative, the smallest step, every decimal used, and just past the narrow types. Nothing very large. */
export function edgeNumbers(grid: Grid): Value[] {
  const { one, min, max } = grid;
  const allDecimals = [(one * 1_234_567_891n) / 10n ** 8n, one - 1n, -1n - (one * 765_432_198n) / 10n ** 9n];
  const nearEnds = [min, min + 1n, max - 1n, max].filter((n) => -100_000n * one < n && n < 100_000n * one);
  return grid.values([1n, -1n, ...allDecimals, ...nearEnds, ...EDGES.flatMap((text) => stepsOf(grid, text))]);
}

/** At the ends of the type after some halvings, and down from there. Most are positive, so that their sums grow. */
export function largeNumbers(grid: Grid, halvings: number): Value[] {
  const [top, bottom] = [grid.max >> BigInt(halvings), grid.min >> BigInt(halvings)];
  const ladder = [3n, 7n, 23n, 301n, 4001n].map((divisor) => top / divisor);
  return grid.values([top, top, top, top - 1n, top - 2n, bottom, bottom + 1n, ...ladder]);
}

const ALIKE = [0, 10, 100, 1000, 256, 1024, 65_536, 1e6, 2 ** 24 - 1, 2 ** 24, 1e9, 2 ** 30, 2 ** 32];

/** Whole numbers that are equal in their last digits, in their low bits, as FLOATs, or but for the sign. */
export function alikeNumbers(grid: Grid): Value[] {
  return grid.values([-1n, 2n, ...ALIKE.map((offset) => BigInt(offset + 1))].map((n) => n * grid.one));
}

/** A constant and its neighbours. With `loosely`, also what it may stand for: a modulus, a sum, an amount in cents. */
export function numbersAround(grid: Grid, text: string, loosely: boolean): Value[] {
  const { one } = grid;
  return grid.values(
    stepsOf(grid, text).flatMap((n) => {
      const near = [n, n, n - 1n, n + 1n];
      if (loosely) return [...near, -n, 2n * n, ...(one > 1n && n % one === 0n ? [n / one] : [])];
      return [...near, n, 2n * n, ...(one > 1n ? [n - one, n + one] : [])];
    }),
  );
}
