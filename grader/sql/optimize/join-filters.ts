import { partition } from '../../model/arrays.ts';
import type { JoinType } from '../../model/plan-summary.ts';
import { call } from '../expressions/calls.ts';
import { columnsOf, type Expr, replaceColumns } from '../expressions/expr.ts';
import { and, conjuncts, rejectsNulls } from '../expressions/simplify.ts';
import { equalitiesOf } from '../logical/equalities.ts';
import { fieldsOf, idsOf, padsLeft, padsRight, readsOnly } from '../logical/fields.ts';
import type { Join } from '../logical/relation.ts';

/** Where the conditions above a join, and its own, end up. */
export interface Placement {
  readonly type: JoinType;
  readonly above: readonly Expr[];
  readonly within: readonly Expr[];
  readonly left: readonly Expr[];
  readonly right: readonly Expr[];
}

/** Follows FlinkFilterJoinRule. */
export function placeConditions(join: Join, conditions: readonly Expr[]): Placement {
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
  const own = inner ? [...join.conditions, ...rest] : join.conditions;
  const filtersBoth = inner || type === 'semi';
  const within = distribute(own, filtersBoth || type === 'right', filtersBoth || type === 'left');
  if (inner)
    distribute(
      within.flatMap((expr) => [...impliedOn(leftIds, expr), ...impliedOn(rightIds, expr)]),
      true,
      true,
    );

  // What holds for a key on one side holds for it on the other.
  const pairs = equalitiesOf({ ...join, conditions: within }).filter(({ nullsMatch }) => !nullsMatch);
  const shared = inner
    ? [...conditions, ...join.conditions]
    : type === 'left' || type === 'right'
      ? conditions.filter(comparesWithLiteral)
      : [];
  for (const expr of shared) {
    right.push(
      ...transferred(
        expr,
        pairs.map((pair) => [pair.left, pair.right]),
      ),
    );
    left.push(
      ...transferred(
        expr,
        pairs.map((pair) => [pair.right, pair.left]),
      ),
    );
  }
  return { type, above: inner ? [] : rest, within, left, right };
}

/** A WHERE that no padded row can pass takes away the padding. */
function narrowed(
  type: JoinType,
  conditions: readonly Expr[],
  left: ReadonlySet<number>,
  right: ReadonlySet<number>,
): JoinType {
  if (!padsLeft(type) && !padsRight(type)) return type;
  const whole = and(conditions);
  const allowsNulls = (ids: ReadonlySet<number>): boolean => !whole || !rejectsNulls(whole, ids);
  const [onLeft, onRight] = [padsLeft(type) && allowsNulls(left), padsRight(type) && allowsNulls(right)];
  if (onLeft) return onRight ? 'full' : 'right';
  return onRight ? 'left' : 'inner';
}

/** `(a = 1 AND b = 2) OR (a = 3 AND b = 4)` implies `a = 1 OR a = 3`. */
function impliedOn(ids: ReadonlySet<number>, condition: Expr): Expr[] {
  if (condition.kind !== 'call' || condition.name !== 'OR') return [];
  const parts = condition.args.flatMap((arg) => and(conjuncts(arg).filter((expr) => readsOnly(expr, ids))) ?? []);
  return parts.length === condition.args.length ? [call('OR', parts)] : [];
}

function comparesWithLiteral(expr: Expr): boolean {
  return expr.kind === 'call' && /^(=|<>|[<>]=?)$/.test(expr.name) && expr.args.some(({ kind }) => kind === 'literal');
}

function transferred(condition: Expr, pairs: readonly (readonly [Expr, Expr])[]): Expr[] {
  const counterpart = (id: number): Expr | undefined =>
    pairs.find(([from, to]) => from.kind === 'column' && from.index === id && to.kind === 'column')?.[1];
  const [keys, others] = partition(columnsOf(condition), (id) => counterpart(id) !== undefined);
  if (keys.length === 0 || others.length > 0) return [];
  return [replaceColumns(condition, (used) => counterpart(used.index) ?? used)];
}
