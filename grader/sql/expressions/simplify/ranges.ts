import { at } from '../../../model/arrays.ts';
import type { Value } from '../../../model/values.ts';
import { type CallExpr, digest, type Expr } from '../expr.ts';
import { compareValues } from '../order.ts';
import { type Bound, boundOf } from './bounds.ts';
import { isCall } from './connectives.ts';

/** What a term says about one column, where it only compares that column with literals. */
interface Range {
  readonly operand: string;
  readonly points: readonly Value[];
  /** Whether it holds just below a point (side -1), at it (0) or just above it (1). */
  holds(point: Value, side: number): boolean;
}

function ofBound({ operand, value, signs }: Bound): Range {
  return { operand, points: [value], holds: (point, side) => signs.includes(compareValues(point, value) || side) };
}

function merge(name: string, ranges: readonly Range[]): Range {
  const quantifier = name === 'AND' ? 'every' : 'some';
  return {
    operand: at(ranges, 0).operand,
    points: ranges.flatMap(({ points }) => points),
    holds: (point, side) => ranges[quantifier]((range) => range.holds(point, side)),
  };
}

function rangeOf(term: Expr): Range | undefined {
  if (term.kind !== 'call') return undefined;
  const { name, args } = term;
  if (name === 'AND' || name === 'OR') {
    const ranges = args.flatMap((arg) => rangeOf(arg) ?? []);
    const aboutOne = ranges.length === args.length && new Set(ranges.map(({ operand }) => operand)).size === 1;
    return aboutOne ? merge(name, ranges) : undefined;
  }
  if (!args.every((arg) => arg.kind !== 'call' || isCall(arg, 'CAST'))) return undefined;
  if (!/^IS (NOT )?NULL$/.test(name)) return boundOf(term).map(ofBound)[0];
  return { operand: digest(at(args, 0)), points: [], holds: () => name === 'IS NOT NULL' };
}

/** Whether it takes more than one comparison to say. */
function isCompound({ points, holds }: Range): boolean {
  let edges = 0;
  for (const point of new Set(points)) {
    if (new Set([-1, 0, 1].map((side) => holds(point, side))).size > 1 && ++edges > 1) return true;
  }
  return false;
}

/**
 * The terms of an AND or OR that Flink's planner leaves as they are. It merges the others, such as the two halves of a
 * BETWEEN or the items of an IN list, into a SEARCH in a set of ranges.
 */
export function unmergedTerms({ name, args }: CallExpr): Expr[] {
  const ranges = args.map(rangeOf);
  const operands = [...new Set(ranges.flatMap((range) => range?.operand ?? []))];
  const about = (operand: string): Range[] => ranges.flatMap((range) => (range?.operand === operand ? range : []));
  const merged = new Set(operands.filter((operand) => isCompound(merge(name, about(operand)))));
  return args.filter((_, index) => !merged.has(ranges[index]?.operand ?? ''));
}
