import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { typeName } from '../../model/types.ts';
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

/** A side of an equality, without the CAST that only we make. */
export function asWritten(side: Expr): Expr {
  return side.kind === 'call' && side.unwritten ? at(side.args, 0) : side;
}

/** Whether Flink would hash the two sides of a null-safe key as different types. */
export function mixesTypes({ left, right, nullsMatch }: Equality): boolean {
  return nullsMatch && [left, right].some((side) => asWritten(side) !== side);
}

/** Flink converts the two sides of `=` to one type, but not those of a null-safe key. */
export function checkKeyTypes(join: Join): void {
  const mixed = equalitiesOf(join).find(mixesTypes);
  if (!mixed) return;
  const types = [mixed.left, mixed.right].map((side) => typeName(asWritten(side).type));
  const message = `IS NOT DISTINCT FROM joins only columns of one type, and these are ${types.join(' and ')}. CAST one.`;
  throw new InvalidSubmission('join-condition', message, join.place);
}
