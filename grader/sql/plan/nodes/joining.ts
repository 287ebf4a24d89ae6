// What the joins of two streams have in common.

import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import type { JoinType, OperatorFacts, Term } from '../../../model/plan-summary.ts';
import type { Column } from '../../../model/types.ts';
import { isText, sameType, withNullable } from '../../../model/types.ts';
import { cast } from '../../expressions/cast.ts';
import { commonType } from '../../expressions/common-type.ts';
import type { Expr } from '../../expressions/expr.ts';
import { and } from '../../expressions/simplify.ts';
import { Operands } from '../../logical/build.ts';
import { checkKeyTypes, equalitiesOf } from '../../logical/equalities.ts';
import { padsLeft, padsRight } from '../../logical/fields.ts';
import type { Join } from '../../logical/relations/join.ts';
import type { Key } from '../keys.ts';
import { covers, shifted, survivingKeys } from '../keys.ts';
import type { Layout, Lowered } from '../lowered.ts';
import { positional, positionOf } from '../lowered.ts';
import type { Inputs, Node } from '../node.ts';
import { onLine, whyPlain } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { clause, composed, conditionTerms, termsOf } from '../terms.ts';
import { append } from './calc.ts';

export interface Binary extends Node {
  left: PlanNode;
  right: PlanNode;
  readonly joinType: JoinType;
  readonly writtenAs?: JoinType;
  readonly keys: readonly JoinKey[];
  /** What must hold besides the keys. */
  readonly condition?: Expr;
}

/** Positions in the left row and in the right row, whose types are the same. */
export interface JoinKey {
  readonly left: number;
  readonly right: number;
  /** True for IS NOT DISTINCT FROM. */
  readonly nullsMatch: boolean;
}

export const TWO_INPUTS: Inputs<Binary> = {
  of: ({ left, right }) => [left, right],
  replace: (node, map) => {
    [node.left, node.right] = [map(node.left), map(node.right)];
  },
};

export function joinedTerms({ left, right, columns }: Binary): Term[] {
  return [...termsOf(left), ...termsOf(right)].slice(0, columns.length);
}

export function sideKey({ keys }: Pick<Binary, 'keys'>, side: 'left' | 'right'): number[] {
  return keys.map((key) => key[side]);
}

export function joinedKeys(node: Binary): Key[] {
  const [leftKey, rightKey] = [sideKey(node, 'left'), sideKey(node, 'right')];
  const left = survivingKeys(node.left, leftKey);
  if (node.joinType === 'semi' || node.joinType === 'anti') return left;
  const own = survivingKeys(node.right, rightKey);
  const right = own.map((key) => shifted(key, node.left.columns.length));
  return [
    ...right.flatMap((rightPart) => left.map((leftPart) => [...leftPart, ...rightPart])),
    ...(own.some((key) => covers(rightKey, key)) && !padsLeft(node.joinType) ? left : []),
    ...(left.some((key) => covers(leftKey, key)) && !padsRight(node.joinType) ? right : []),
  ];
}

/** The `whyPlain` of a join as of a time. */
export function onlyLeftTime(join: Node, left: PlanNode, position: number): string {
  if (position < left.columns.length) return whyPlain(left, position);
  return `The join${onLine(join)} keeps only its left side's event time. Use that column.`;
}

export type JoinFacts = Extract<OperatorFacts, { keys: unknown; joinType: JoinType }>;

export function joinFacts(node: Binary & { readonly kind: JoinFacts['operator'] }): JoinFacts {
  const [left, right] = [termsOf(node.left), termsOf(node.right)];
  return {
    operator: node.kind,
    joinType: node.joinType,
    keys: node.keys.map((key) => [at(left, key.left), at(right, key.right)]),
    conditions: conditionTerms(node.condition, [...left, ...right]),
    ttl: [0, 0],
    ...(node.writtenAs && { writtenAs: node.writtenAs }),
  };
}

export function joinDetails({ joinType, keys, conditions }: JoinFacts): string[] {
  const tests = [...keys.map((pair) => pair.map(qualified).join(' = ')), ...conditions.map(({ text }) => text)];
  const terms = tests.map((text) => composed(/ OR /.test(text) && tests.length > 1 ? `(${text})` : text, []));
  return [joinType.toUpperCase(), clause('ON', terms, ' AND ')];
}

export function qualified({ text, origin }: Term): string {
  return origin ? `${origin.table}.${origin.column}` : text;
}

/** A join, before its operator is chosen. */
export interface JoinParts extends Layout {
  readonly join: Omit<Binary, keyof Node>;
  readonly place: Place;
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
  const parts = {
    left: left.node,
    right: right.node,
    joinType: join.type,
    keys: keyFields.map((key) => ({ ...key, left: positionOf(left, key.left), right: positionOf(right, key.right) })),
    ...(join.writtenAs && { writtenAs: join.writtenAs }),
    ...(rest && { condition: positional(rest, both) }),
  };
  return { join: parts, columns: output.columns, ids: output.ids, place: join.place };
}
