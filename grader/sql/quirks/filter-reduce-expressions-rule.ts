import { isText } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { FALSE, isComparison } from '../expressions/simplify.ts';
import { filter } from '../logical/build.ts';
import { inline, isBareLiteral } from '../logical/fields.ts';
import type { Filter } from '../logical/relations/filter.ts';
import type { Rule } from '../optimize/rewrite.ts';
import { neverHold, simplifyAll, simplifyConditions } from '../optimize/rules/reduce.ts';

/**
 * In the cost-based phase, Flink drops an input only where one look refutes a filter that is on the move. Another one
 * is refuted in its Calc, and stays as a filter that passes nothing.
 */
export const refuteLate: Rule = (above) => {
  if (above.kind !== 'filter' || neverHold(above.conditions)) return undefined;
  const { input, conditions, place } = above;
  const once = simplifyAll(conditions);
  const isLate = neverHold(once) ? input.kind === 'aggregate' && input.keys.length === 0 : neverHold(simplifyAll(once));
  return isLate || refutedByCastConstants(above) ? filter(input, [FALSE], place) : undefined;
};

/** A constant that stands for a column is cast to its type, and one look compares it only with another number or time. */
function refutedByCastConstants({ input, conditions }: Filter): boolean {
  const items = input.kind === 'project' ? input.items : [];
  const constants = items.filter((item) => item.expr.kind === 'literal' && !isBareLiteral(item));
  const refute = (tests: readonly Expr[]): boolean =>
    neverHold(simplifyAll(tests.map((test) => inline(test, constants))));
  const isSeen = (test: Expr): boolean =>
    test.kind === 'call' && isComparison(test.name) && !test.args.some(({ type }) => isText(type));
  return constants.length > 0 && refute(conditions) && !refute(conditions.filter(isSeen));
}

export const simplifyUnrefuted: Rule = (relation) =>
  relation.kind === 'filter' && neverHold(relation.conditions) ? undefined : simplifyConditions(relation);
