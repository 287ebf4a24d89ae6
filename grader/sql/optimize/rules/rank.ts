import { InvalidSubmission } from '../../../model/errors.ts';
import { BIGINT } from '../../../model/types.ts';
import { RANKING_FUNCTIONS } from '../../bind/expression.ts';
import { columnsOf, literal } from '../../expressions/expr.ts';
import { conjuncts, withoutSearch } from '../../expressions/simplify.ts';
import { extend, filter, select, trim } from '../../logical/build.ts';
import type { Over, Rank, Relation } from '../../logical/relation.ts';
import { readBy } from '../../logical/traverse.ts';
import { type Calc, calcOf, readByCalc, withCore } from '../calc.ts';
import { upsertKeysOf } from '../metadata/upsert-keys.ts';
import type { Rule } from '../rewrite.ts';
import { rankRange } from './rank-range.ts';

/** A bound on a lone ROW_NUMBER() makes it a Top-N. */
export function asRank(calc: Calc, over: Over): Relation | undefined {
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

/** A Top-N keeps the columns that are read right above it, and its input's keys. */
export const trimRank: Rule = (above) => {
  const calc = above.kind === 'project' ? calcOf(above) : undefined;
  if (calc?.core.kind !== 'rank') return undefined;
  const rank = calc.core;
  const input = trim(rank.input, new Set([...readByCalc(calc), ...readBy(rank), ...upsertKeysOf(rank.input).flat()]));
  return input === rank.input ? undefined : select(filter({ ...rank, input }, calc.conditions), calc.items);
};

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
