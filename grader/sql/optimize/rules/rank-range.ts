import { partition } from '../../../model/arrays.ts';
import { InvalidSubmission, type Place, unsupported } from '../../../model/errors.ts';
import { BIGINT, isInteger } from '../../../model/types.ts';
import { columnsOf, type Expr, literal } from '../../expressions/expr.ts';
import { conjuncts, simplifyCondition } from '../../expressions/simplify.ts';
import { inline } from '../../logical/fields.ts';
import type { Field } from '../../logical/relation.ts';

export interface RankRange {
  readonly first: number;
  readonly last: number;
  /** The conditions that do not read the row number. */
  readonly rest: readonly Expr[];
}

const MIRRORED: Readonly<Record<string, string>> = { '=': '=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** Reads `rn <= 3` and its like. Undefined unless the conditions on the row number come down to such bounds. */
export function rankRange(conditions: readonly Expr[], number: Field, place: Place | undefined): RankRange | undefined {
  const [tests, rest] = partition(conditions, (condition) => columnsOf(condition).includes(number.id));
  const others: Expr[] = [];
  let [first, last] = [1, Number.POSITIVE_INFINITY];
  for (const test of tests) {
    const { comparison, value } = boundOf(test, number, tests.length === 1, place) ?? {};
    if (comparison === undefined || value === undefined) {
      others.push(test);
      continue;
    }
    if (!comparison.startsWith('<')) first = Math.max(first, comparison === '>' ? value + 1 : value);
    if (!comparison.startsWith('>')) last = Math.min(last, comparison === '<' ? value - 1 : value);
  }
  const atFirst = others.map((test) =>
    simplifyCondition(inline(test, [{ field: number, expr: literal(BigInt(first), BIGINT) }])),
  );
  const settled = first === last && atFirst.every(({ kind }) => kind === 'literal');
  if (tests.length === 0 || (others.length > 0 && !settled)) return undefined;
  if (last === Number.POSITIVE_INFINITY || last < 1) {
    throw new InvalidSubmission(
      'rank-range',
      'On a stream, a filter on the row number must keep the first rows, and they count from 1. Give it an upper bound, such as <= 3 or = 1.',
      place,
    );
  }
  if (first > last) {
    const message = `No row number is at least ${first} and at most ${last}. Widen the filter on it.`;
    throw new InvalidSubmission('rank-range', message, place);
  }
  return { first, last, rest: [...rest, ...atFirst.flatMap(conjuncts)] };
}

function boundOf(
  test: Expr,
  number: Field,
  isAlone: boolean,
  place: Place | undefined,
): { comparison: string; value: number } | undefined {
  if (test.kind !== 'call' || !MIRRORED[test.name]) return undefined;
  const side = test.args.findIndex((arg) => arg.kind === 'column' && arg.index === number.id);
  const other = test.args[1 - side];
  if (!other || !isInteger(other.type)) return undefined;
  if (other.kind !== 'literal' && isAlone) throw unsupported('a Top-N whose size is not a constant', place);
  if (other.kind !== 'literal') return undefined;
  return { comparison: (side === 1 && MIRRORED[test.name]) || test.name, value: Number(other.value) };
}
