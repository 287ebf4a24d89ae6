import { columnsOf, type Expr } from '../expressions/expr.ts';
import { fieldsOf, idsOf, readsOnly } from './fields.ts';
import type { Join } from './relation.ts';

/** A join condition that compares something of the left row with something of the right one. */
export interface Equality {
  readonly condition: Expr;
  readonly left: Expr;
  readonly right: Expr;
  readonly nullsMatch: boolean;
}

export function equalitiesOf(join: Join): Equality[] {
  const [leftIds, rightIds] = [idsOf(fieldsOf(join.left)), idsOf(fieldsOf(join.right))];
  const over =
    (ids: ReadonlySet<number>) =>
    (expr: Expr): boolean =>
      columnsOf(expr).length > 0 && readsOnly(expr, ids);
  return join.conditions.flatMap((condition) => {
    if (condition.kind !== 'call' || (condition.name !== '=' && condition.name !== 'IS NOT DISTINCT FROM')) return [];
    const [left, right] = [condition.args.find(over(leftIds)), condition.args.find(over(rightIds))];
    return left && right ? [{ condition, left, right, nullsMatch: condition.name !== '=' }] : [];
  });
}
