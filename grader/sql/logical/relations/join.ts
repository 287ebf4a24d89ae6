import type { Place } from '../../../model/errors.ts';
import type { JoinType } from '../../../model/plan-summary.ts';
import type { Expr } from '../../expressions/expr.ts';
import { columnsOf } from '../../expressions/expr.ts';
import { among, idsOf, nullable, padsLeft, padsRight, readsOnly, ref } from '../fields.ts';
import type { Ask, Field, Ids, Relation, RelationTraits } from '../relation.ts';

export interface Join {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly writtenAs?: JoinType;
  readonly left: Relation;
  readonly right: Relation;
  readonly conditions: readonly Expr[];
  /** The left field behind FOR SYSTEM_TIME AS OF. */
  readonly asOf?: Field;
  /** It stands for a subquery that Flink cannot turn into a join. */
  readonly staysCorrelated?: boolean;
  /** Whether its right side was written to read the left row. */
  readonly wasLateral?: boolean;
  /** From a STATE_TTL hint. */
  readonly ttl?: readonly [number | undefined, number | undefined];
  readonly place: Place;
}

export const JOIN: RelationTraits<Join> = {
  children: { of: ({ left, right }) => [left, right], replaced: ([left, right]) => ({ left, right }) },
  fields: ({ type, left, right }, { fieldsOf }) => {
    if (type === 'semi' || type === 'anti') return fieldsOf(left);
    return [
      ...(padsLeft(type) ? fieldsOf(left).map(nullable) : fieldsOf(left)),
      ...(padsRight(type) ? fieldsOf(right).map(nullable) : fieldsOf(right)),
    ];
  },
  expressions: ({ conditions, asOf }) =>
    asOf?.type.timeAttribute === 'rowtime' ? [...conditions, ref(asOf)] : conditions,
  isUniqueOn: (join, ids, ask) => {
    const { type } = join;
    if (type === 'semi' || type === 'anti') return ask.isUniqueOn(join.left, ids);
    const [left, right] = [among(ask.fieldsOf(join.left), ids), among(ask.fieldsOf(join.right), ids)];
    const on = (side: Side, own: Ids): boolean | undefined => isSideUniqueOn(join, side, own, ask);
    const once = (side: Side): boolean | undefined => on(side, comparedIds(equalitiesIn(join, ask), side));
    if (left.size > 0 && right.size > 0) return both(on('left', left), on('right', right));
    if (left.size > 0) return !padsLeft(type) && both(on('left', left), once('right'));
    return right.size > 0 && !padsRight(type) && both(on('right', right), once('left'));
  },
  print: ({ type, asOf, conditions }, show) =>
    `${type}${asOf ? ` as of ${show(ref(asOf))}` : ''} on ${conditions.map(show).join(', ') || 'TRUE'}`,
};

export type Side = 'left' | 'right';

/** A table's versions are not its rows, so its key says nothing of them. */
export function isSideUniqueOn(join: Join, side: Side, ids: Ids, { isUniqueOn }: Ask): boolean | undefined {
  return join.asOf && side === 'right' ? undefined : isUniqueOn(join[side], ids);
}

function both(a: boolean | undefined, b: boolean | undefined): boolean | undefined {
  return a === undefined || b === undefined ? undefined : a && b;
}

/** A join condition that compares something of the left row with something of the right one. */
export interface Equality {
  readonly condition: Expr;
  readonly left: Expr;
  readonly right: Expr;
  readonly nullsMatch: boolean;
}

export function equalitiesIn(join: Join, { fieldsOf }: Ask): Equality[] {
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

/** The fields of one side that are compared as they are. */
export function comparedIds(equalities: readonly Equality[], side: Side): Ids {
  const pairs = equalities.filter(({ left, right }) => left.kind === 'column' && right.kind === 'column');
  return new Set(pairs.flatMap((pair) => columnsOf(pair[side])));
}
