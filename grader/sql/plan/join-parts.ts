import type { Column } from '../../model/types.ts';
import { isText, sameType, withNullable } from '../../model/types.ts';
import { cast, commonType } from '../expressions/cast.ts';
import type { Expr } from '../expressions/expr.ts';
import { and } from '../expressions/simplify.ts';
import { Operands } from '../logical/build.ts';
import { checkKeyTypes, equalitiesOf } from '../logical/equalities.ts';
import { padsLeft, padsRight } from '../logical/fields.ts';
import type { Join } from '../logical/relation.ts';
import { append, base, type Layout, type Lowered, positional, positionOf } from './lowered.ts';
import type { RegularJoinNode } from './nodes.ts';

/** What all joins of two streams have in common. */
export interface JoinParts {
  readonly node: Omit<RegularJoinNode, 'kind' | 'sides'>;
  readonly ids: readonly number[];
}

export function padded(columns: readonly Column[], pads: boolean): readonly Column[] {
  return pads ? columns.map(({ name, type }) => ({ name, type: withNullable(type, true) })) : columns;
}

/** Whether equal values of the two are the same key without a cast. */
export function heldAlike({ type: a }: Expr, { type: b }: Expr): boolean {
  return sameType(a, b) || (isText(a) && isText(b));
}

/** Splits the conditions into keys and the rest. A key that is an expression is computed beneath the join. */
export function joinParts(join: Join, leftInput: Lowered, rightInput: Lowered): JoinParts {
  checkKeyTypes(join);
  const equalities = equalitiesOf(join);
  const [leftOperands, rightOperands] = [new Operands(), new Operands()];
  const keyFields = equalities.map(({ left, right, nullsMatch }) => {
    const type = heldAlike(left, right) ? undefined : commonType([left.type, right.type]);
    const comparable = (expr: Expr): Expr => (type ? cast(expr, type) : expr);
    return {
      left: leftOperands.fieldFor(comparable(left)),
      right: rightOperands.fieldFor(comparable(right)),
      nullsMatch,
    };
  });
  const [left, right] = [append(leftInput, leftOperands.computed), append(rightInput, rightOperands.computed)];
  const both: Layout = {
    ids: [...left.ids, ...right.ids],
    columns: [...padded(left.columns, padsLeft(join.type)), ...padded(right.columns, padsRight(join.type))],
  };
  const output = join.type === 'semi' || join.type === 'anti' ? left : both;
  const rest = and(
    join.conditions.filter((condition) => !equalities.some((equality) => equality.condition === condition)),
  );
  const node = {
    ...base(output.columns, join.place),
    left: left.node,
    right: right.node,
    joinType: join.type,
    keys: keyFields.map((key) => ({ ...key, left: positionOf(left, key.left), right: positionOf(right, key.right) })),
    ...(join.writtenAs && { writtenAs: join.writtenAs }),
    ...(rest && { condition: positional(rest, both) }),
  };
  return { node, ids: output.ids };
}
