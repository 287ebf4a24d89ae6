import { partition } from '../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import { isInteger } from '../../model/types.ts';
import { columnsOf, type Expr } from '../expressions/expr.ts';

export interface RankRange {
  readonly first: number;
  readonly last: number;
  /** The conditions that do not read the row number. */
  readonly rest: readonly Expr[];
}

const MIRRORED: Readonly<Record<string, string>> = { '=': '=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** Reads `rn <= 3` and its like. Undefined unless every condition on the row number is such a bound. */
export function rankRange(
  conditions: readonly Expr[],
  number: number,
  place: Place | undefined,
): RankRange | undefined {
  const [bounds, rest] = partition(conditions, (condition) => columnsOf(condition).includes(number));
  if (bounds.length === 0) return undefined;
  let [first, last] = [1, Number.POSITIVE_INFINITY];
  for (const bound of bounds) {
    if (bound.kind !== 'call' || !MIRRORED[bound.name]) return undefined;
    const side = bound.args.findIndex((arg) => arg.kind === 'column' && arg.index === number);
    const other = bound.args[1 - side];
    if (!other || !isInteger(other.type)) return undefined;
    if (other.kind !== 'literal') throw unsupported('a Top-N whose size is not a constant', place);
    const [comparison = '', value] = [side === 0 ? bound.name : MIRRORED[bound.name], Number(other.value)];
    if (!comparison.startsWith('<')) first = Math.max(first, comparison === '>' ? value + 1 : value);
    if (!comparison.startsWith('>')) last = Math.min(last, comparison === '<' ? value - 1 : value);
  }
  if (last === Number.POSITIVE_INFINITY || last < 1) {
    throw new InvalidSubmission(
      'rank-range',
      'On a stream, a filter on the row number must keep the first rows, and they count from 1. Give it an upper bound, such as <= 3 or = 1.',
      place,
    );
  }
  return { first, last, rest };
}
