import { InvalidSubmission } from '../../../model/errors.ts';
import { BIGINT } from '../../../model/types.ts';
import { columnsOf, literal } from '../../expressions/expr.ts';
import { conjuncts, withoutSearch } from '../../expressions/simplify.ts';
import { extend, filter, select } from '../../logical/build.ts';
import type { Relation } from '../../logical/relation.ts';
import type { Over } from '../../logical/relations/over.ts';
import { RANKING_FUNCTIONS } from '../../logical/relations/over.ts';
import type { Rank } from '../../logical/relations/rank.ts';
import { mapChildren } from '../../logical/traverse.ts';
import { type Calc, calcOf, readByCalc, withCore } from '../calc.ts';
import type { Rewriter, Rule } from '../rewrite.ts';
import { rankRange } from './rank-range.ts';

/** Turns each filtered ROW_NUMBER() into a Top-N, unless Flink overlooks its bound. */
export function findTopN(isOverlooked: (calc: Calc, over: Over) => boolean): Rewriter {
  return function find(original: Relation): Relation {
    const calc = calcOf(original);
    const core = mapChildren(calc.core, find);
    if (core.kind !== 'over' || calc.conditions.length === 0 || core.missedTopN) return withCore(original, core);
    const rank = asRank(calc, core);
    if (rank && isOverlooked(calc, core)) return withCore(original, { ...core, missedTopN: 'behind-projection' });
    return rank ?? withCore(original, core);
  };
}

/** A bound on a lone ROW_NUMBER() makes it a Top-N. */
function asRank(calc: Calc, over: Over): Relation | undefined {
  const [only, second] = over.aggregations;
  if (!only || second || !RANKING_FUNCTIONS.has(only.call.name)) return undefined;
  const [{ field, call, window }, { place, input }] = [only, over];
  const range = rankRange(calc.conditions.map(withoutSearch).flatMap(conjuncts), field, place);
  if (!range) return undefined;
  if (call.name !== 'ROW_NUMBER') {
    const message = `A Top-N on a stream cannot use ${call.name}(). Use ROW_NUMBER().`;
    throw new InvalidSubmission('rank-function', message, place);
  }
  if (window.order.length === 0) {
    const message = 'This ORDER BY is the same for every row, so it ranks nothing. Order by a column that varies.';
    throw new InvalidSubmission('over-without-order', message, place);
  }

  const { first, last, rest } = range;
  const read = new Set([...calc.items.map(({ expr }) => expr), ...rest].flatMap(columnsOf));
  const { partition, order } = window;
  const number = read.has(field.id) ? field : undefined;
  const rank: Rank = { kind: 'rank', input, partition, order, first, last, number, place };
  return select(filter(rank, rest), calc.items);
}

/** A Top-N emits no row number that is constant or unread. */
export const dropRankNumber: Rule = (relation) => {
  if (relation.kind === 'rank' && relation.number && relation.first === relation.last) {
    const constant = { field: relation.number, expr: literal(BigInt(relation.first), BIGINT) };
    return extend({ ...relation, number: undefined }, [constant]);
  }
  const calc = relation.kind === 'project' ? calcOf(relation) : undefined;
  if (calc?.core.kind !== 'rank' || !calc.core.number || readByCalc(calc).has(calc.core.number.id)) return undefined;
  return withCore(relation, { ...calc.core, number: undefined });
};
