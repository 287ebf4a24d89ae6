import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { typeName } from '../../model/types.ts';
import { allOf } from '../../model/words.ts';
import type { Expr } from '../expressions/expr.ts';
import type { Ids } from './relation.ts';
import type { Equality, Join, Side } from './relations/join.ts';
import { comparedIds, equalitiesIn, isSideUniqueOn } from './relations/join.ts';
import { ASK } from './traverse.ts';

export function equalitiesOf(join: Join): Equality[] {
  return equalitiesIn(join, ASK);
}

/** The fields of one side that the join compares as they are. */
export function keyOf(join: Join, side: Side): Ids {
  return comparedIds(equalitiesOf(join), side);
}

/** Whether each row of the other side matches at most one row of this one. */
export function matchesOnce(join: Join, side: Side): boolean | undefined {
  return isSideUniqueOn(join, side, keyOf(join, side), ASK);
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
  const message = `IS NOT DISTINCT FROM joins only columns of one type, and these are ${allOf(types)}. CAST one.`;
  throw new InvalidSubmission('join-condition', message, join.place);
}
