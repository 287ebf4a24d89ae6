// Rules that move conditions into a join's inputs, as FlinkFilterJoinRule does.

import { partition } from '../../../model/arrays.ts';
import type { JoinType } from '../../../model/plan-summary.ts';
import { isNumeric, sameType } from '../../../model/types.ts';
import { call } from '../../expressions/calls.ts';
import { cast, commonType } from '../../expressions/cast.ts';
import { columnsOf, countTerms, type Expr, replaceColumns } from '../../expressions/expr.ts';
import { and, conjuncts, isCall, isComparison, or, rejectsNulls } from '../../expressions/simplify.ts';
import { extend, Operands, project } from '../../logical/build.ts';
import { asWritten, equalitiesOf, mixesTypes } from '../../logical/equalities.ts';
import { idsOf, keep, padsLeft, padsRight, readsOnly, ref } from '../../logical/fields.ts';
import type { Field, Ids, Relation } from '../../logical/relation.ts';
import type { Filter } from '../../logical/relations/filter.ts';
import type { Join } from '../../logical/relations/join.ts';
import { fieldsOf } from '../../logical/traverse.ts';
import type { Rule } from '../rewrite.ts';
import { typedBy } from './filters.ts';
import { filtered, sameConditions, simplifyAll } from './reduce.ts';

export const pushIntoJoin: Rule = (relation) => {
  const [join, above] = relation.kind === 'filter' ? [relation.input, relation] : [relation];
  // A filter beneath an event-time temporal join would hide a version, and let an older one stand in for it.
  return join.kind === 'join' && join.asOf?.type.timeAttribute !== 'rowtime' ? placed(join, above) : undefined;
};

function placed(join: Join, filter: Filter | undefined): Relation | undefined {
  const conditions = filter?.conditions ?? [];
  const [leftIds, rightIds] = [idsOf(fieldsOf(join.left)), idsOf(fieldsOf(join.right))];
  const type = narrowed(join.type, conditions, leftIds, rightIds);
  const [left, right]: [Expr[], Expr[]] = [[], []];
  const distribute = (exprs: readonly Expr[], toLeft: boolean, toRight: boolean): Expr[] =>
    exprs.filter((expr) => {
      const side = toLeft && readsOnly(expr, leftIds) ? left : toRight && readsOnly(expr, rightIds) ? right : undefined;
      side?.push(expr);
      return !side;
    });

  const inner = type === 'inner';
  const rest = distribute(conditions, !padsLeft(type), inner || type === 'right');
  const [own, above] = inner ? [[...join.conditions, ...rest], []] : [join.conditions, rest];
  const filtersBoth = inner || type === 'semi';
  const within = distribute(own, filtersBoth || type === 'right', filtersBoth || type === 'left');
  if (type === join.type && above.length === conditions.length && within.length === own.length) return undefined;

  // What holds for a key on one side holds for it on the other.
  const [written, gained] = [keyPairs(join), keyPairs({ ...join, conditions: within })];
  const pairs = written.length > 0 ? written : gained;
  const shared = inner ? conditions : conditions.filter(comparesWithLiteral);
  const across = (from: 0 | 1): Expr[] => [
    ...transferred(shared, pairs, from),
    ...(inner ? transferred(join.conditions, written, from) : []),
  ];
  if (inner || type === 'left') right.push(...across(0));
  if (inner || type === 'right') left.push(...across(1));

  const side = (input: Relation, exprs: readonly Expr[]): Relation =>
    filtered(input, exprs.map(typedBy(input)), filter?.place);
  const result: Join = {
    ...join,
    type,
    left: side(join.left, left),
    right: side(join.right, right),
    conditions: within.map(typedBy(join.left)).map(typedBy(join.right)),
    ...(type !== join.type && { writtenAs: join.writtenAs ?? join.type }),
  };
  const asBefore = fieldsOf(join).map((field) => ({ field, expr: typedBy(result)(ref(field)) }));
  return filtered(type === join.type ? result : project(result, asBefore), above, filter?.place);
}

/** A WHERE that no padded row can pass takes away the padding. */
function narrowed(type: JoinType, conditions: readonly Expr[], left: Ids, right: Ids): JoinType {
  if (!padsLeft(type) && !padsRight(type)) return type;
  const allowsNulls = (ids: Ids): boolean => !conditions.some((condition) => rejectsNulls(condition, ids));
  const [onLeft, onRight] = [padsLeft(type) && allowsNulls(left), padsRight(type) && allowsNulls(right)];
  if (onLeft) return onRight ? 'full' : 'right';
  return onRight ? 'left' : 'inner';
}

function comparesWithLiteral(expr: Expr): boolean {
  return expr.kind === 'call' && isComparison(expr.name) && expr.args.some(({ kind }) => kind === 'literal');
}

type Pair = readonly [left: Expr, right: Expr];

function keyPairs(join: Join): Pair[] {
  const key = (side: Expr): Expr => (isNumeric(asWritten(side).type) ? asWritten(side) : side);
  const pairs = equalitiesOf(join).map(({ left, right }): Pair => [key(left), key(right)]);
  return pairs.filter((pair) => pair.every(({ kind }) => kind === 'column'));
}

/** The conditions that read only one side's keys, written for the other side's. */
function transferred(conditions: readonly Expr[], pairs: readonly Pair[], from: 0 | 1): Expr[] {
  const counterparts = new Map(pairs.map((pair) => [columnsOf(pair[from])[0], pair[1 - from]]));
  const isMixed = ([left, right]: Pair): boolean => isNumeric(left.type) && !sameType(left.type, right.type);
  const retyped = new Set(pairs.filter(isMixed).flatMap((pair) => columnsOf(pair[from])));
  return conditions
    .filter((condition) => pairs.length > 0 && columnsOf(condition).every((id) => counterparts.has(id)))
    .flatMap((condition) => {
      const moved = replaceColumns(condition, (used) => counterparts.get(used.index) ?? used);
      if (!columnsOf(condition).some((id) => retyped.has(id))) return [moved];
      // A join on keys of two types is refused, unless both turn out constant.
      return isCall(moved, '=') && countTerms(moved) === 3 ? [call('=', moved.args)] : [];
    });
}

/** `(a = 1 AND b = 2) OR (a = 3 AND b = 4)` implies `a = 1 OR a = 3`, which can move to one side. */
export const deriveSideConditions: Rule = (join) => {
  if (join.kind !== 'join' || join.type !== 'inner') return undefined;
  const impliedOn = (side: Relation, condition: Expr): Expr[] => {
    if (!isCall(condition, 'OR')) return [];
    const ids = idsOf(fieldsOf(side));
    const parts = condition.args.flatMap((arg) => and(conjuncts(arg).filter((expr) => readsOnly(expr, ids))) ?? []);
    return parts.length === condition.args.length ? [or(parts)] : [];
  };
  const implied = join.conditions.flatMap((each) => [...impliedOn(join.left, each), ...impliedOn(join.right, each)]);
  const conditions = implied.length > 0 ? simplifyAll([...join.conditions, ...implied]) : join.conditions;
  return sameConditions(join.conditions, conditions) ? undefined : { ...join, conditions };
};

/** A key that is an expression, or a text of a shorter type, is computed beneath the join. */
export const computeKeys: Rule = (join) => {
  if (join.kind !== 'join') return undefined;
  const [left, right] = [new Operands(), new Operands()];
  const [, keys] = partition(equalitiesOf(join), mixesTypes);
  const conditions = join.conditions.map((condition) => {
    const key = keys.find((each) => each.condition === condition);
    if (!key || condition.kind !== 'call') return condition;
    const type = key.nullsMatch || join.asOf ? undefined : commonType(condition.args.map((arg) => arg.type));
    const operand = (arg: Expr): Field =>
      (arg === key.left ? left : right).fieldFor(type?.kind === 'VARCHAR' ? cast(arg, type) : arg);
    return { ...condition, args: condition.args.map(operand).map(ref) };
  });
  if (left.computed.length + right.computed.length === 0) return undefined;
  const sides = { left: extend(join.left, left.computed), right: extend(join.right, right.computed) };
  return project({ ...join, ...sides, conditions }, fieldsOf(join).map(keep));
};
