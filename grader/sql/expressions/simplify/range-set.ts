import { at } from '../../../model/arrays.ts';
import { compareValues } from '../../../model/values.ts';
import type { LiteralExpr } from '../expr.ts';

/** A set of the values of one type. */
export interface RangeSet {
  /** Ascending, and each a place where membership changes. */
  readonly points: readonly LiteralExpr[];
  /** Whether it has the values below the first point, that point, those up to the next one, and so on. */
  readonly holds: readonly boolean[];
}

export const ALL: RangeSet = { points: [], holds: [true] };
export const NONE: RangeSet = { points: [], holds: [false] };

export function complement({ points, holds }: RangeSet): RangeSet {
  return { points, holds: holds.map((held) => !held) };
}

export function union(sets: readonly RangeSet[]): RangeSet {
  const byValue = new Map(sets.flatMap(({ points }) => points.map((point) => [point.value, point] as const)));
  const points = [...byValue.values()].sort((a, b) => compareValues(a.value, b.value));
  const regions = new Map(points.map(({ value }, i) => [value, 2 * i + 1]));

  // Counting where ranges open and close keeps a long IN list linear.
  const opened = new Array<number>(2 * points.length + 1).fill(0);
  for (const set of sets) {
    for (const [i, held] of set.holds.entries()) {
      const point = set.points[(i - 1) >> 1];
      const from = point ? (regions.get(point.value) ?? 0) + ((i + 1) % 2) : 0;
      opened[from] = at(opened, from) + Number(held) - Number(set.holds[i - 1] ?? false);
    }
  }
  let open = 0;
  const holds = opened.map((change) => {
    open += change;
    return open > 0;
  });
  const isEdge = (i: number): boolean => holds[2 * i] !== holds[2 * i + 1] || holds[2 * i] !== holds[2 * i + 2];
  return {
    points: points.filter((_, i) => isEdge(i)),
    holds: holds.filter((_, region) => region === 0 || isEdge((region - 1) >> 1)),
  };
}

export function intersection(sets: readonly RangeSet[]): RangeSet {
  return complement(union(sets.map(complement)));
}

export function isEmpty({ holds }: RangeSet): boolean {
  return !holds.includes(true);
}

export function encloses(outer: RangeSet, inner: RangeSet): boolean {
  return isEmpty(intersection([inner, complement(outer)]));
}

/** Whether it has its points and nothing else. */
export function isPoints({ holds }: RangeSet): boolean {
  return holds.every((held, region) => held === (region % 2 === 1));
}
