// The two ways in which Flink misses the bound that makes a ROW_NUMBER() a Top-N.

import { at } from '../../model/arrays.ts';
import type { Expr } from '../expressions/expr.ts';
import { searchOf } from '../expressions/simplify.ts';
import { project } from '../logical/build.ts';
import { keep } from '../logical/fields.ts';
import type { Over } from '../logical/relations/over.ts';
import { fieldsOf } from '../logical/traverse.ts';
import type { Calc } from '../optimize/calc.ts';
import { readByCalc } from '../optimize/calc.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { computedCount, TOLERANCE } from './flink-cost.ts';
import { shareKept } from './flink-rel-md-row-count.ts';

/** An upper bound that arrives in the cost-based phase is not merged with the first, and two of them make no Top-N. */
export const markSecondBound: Rule = (above) => {
  if (above.kind !== 'filter' || above.input.kind !== 'filter') return undefined;
  const { input: over, conditions } = above.input;
  if (over.kind !== 'over' || over.missedTopN || over.aggregations[0]?.call.name !== 'ROW_NUMBER') return undefined;
  const { id } = at(over.aggregations, 0).field;
  const caps = (condition: Expr): boolean => {
    const search = searchOf(condition);
    return search?.operand.kind === 'column' && search.operand.index === id && !search.values.holds.at(-1);
  };
  if (!above.conditions.some(caps) || !conditions.some(caps)) return undefined;
  return { ...above, input: { ...above.input, input: { ...over, missedTopN: 'second-bound' } } };
};

/**
 * Flink sees the bound only in a Calc right above the OVER. It leaves a projection between the two where that makes the
 * Calc look cheaper, as it does when Flink's two ways of estimating the filter disagree.
 */
export function isOverlooked(calc: Calc, over: Over): boolean {
  if (computedCount(calc.items) === 0 || readByCalc(calc).size === fieldsOf(over).length) return false;
  const between = project(over, fieldsOf(over).map(keep));
  return shareKept(between, calc.conditions) < shareKept(over, calc.conditions) * (1 - TOLERANCE);
}
