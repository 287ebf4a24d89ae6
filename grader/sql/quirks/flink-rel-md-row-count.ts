// How many rows Flink's planner expects of each operator.

import { columnsOf, type Expr } from '../expressions/expr.ts';
import { equalitiesOf, keyOf, matchesOnce } from '../logical/equalities.ts';
import { idsOf, padsLeft, padsRight } from '../logical/fields.ts';
import type { Ids, Relation } from '../logical/relation.ts';
import type { Aggregate } from '../logical/relations/aggregate.ts';
import type { Join } from '../logical/relations/join.ts';
import { childrenOf, fieldsOf, isUniqueOn } from '../logical/traverse.ts';
import { estimated, guessed, OTHER, selectivity } from './selectivity-estimator.ts';

/** What Flink assumes of a table without statistics. */
const TABLE_ROWS = 1e8;

const known = new WeakMap<Relation, number>();

export function rowCount(relation: Relation): number {
  const rows = known.get(relation) ?? Math.max(1, counted(relation));
  known.set(relation, rows);
  return rows;
}

export function shareKept(input: Relation, conditions: readonly Expr[]): number {
  if (input.kind === 'join' && (input.type === 'semi' || input.type === 'anti'))
    return (shareKept(input.left, conditions) * rowCount(input)) / rowCount(input.left);
  return selectivity(input, conditions, (id) => distinctCount(input, new Set([id])));
}

function counted(relation: Relation): number {
  switch (relation.kind) {
    case 'scan':
      return TABLE_ROWS;
    case 'values':
      return relation.rows.length;
    case 'filter':
      return rowCount(relation.input) * shareKept(relation.input, relation.conditions);
    case 'aggregate':
      return groupCount(relation);
    case 'expand':
      return rowCount(relation.input) * relation.variants.length;
    case 'sort':
      return Math.min(rowCount(relation.input) - relation.offset, relation.limit ?? Number.POSITIVE_INFINITY);
    case 'join':
      return joinedRows(relation);
    default:
      return childrenOf(relation).reduce((sum, child) => sum + rowCount(child), 0);
  }
}

function groupCount({ input, keys, groupWindow }: Aggregate): number {
  const rows = rowCount(input);
  const groups =
    keys.length === 0 ? 1 : (distinctCount(input, idsOf(keys)) ?? rows * (1 - Math.exp(-0.1 * keys.length)));
  if (!groupWindow) return Math.min(groups, rows);
  const { window } = groupWindow;
  return window.kind === 'hop' && window.size > window.slide ? 4 * groups : Math.min(2 * groups, rows);
}

/** Flink knows it only of columns that hold a table's key. */
function distinctCount(relation: Relation, ids: Ids): number | undefined {
  const beneath = (input: Relation, inputIds: Iterable<number>): number | undefined => {
    const count = distinctCount(input, new Set(inputIds));
    return count && Math.min(count, rowCount(relation));
  };
  if (ids.size === 0) return 1;
  switch (relation.kind) {
    case 'scan':
      return isUniqueOn(relation, ids) ? TABLE_ROWS : undefined;
    case 'project':
      return beneath(
        relation.input,
        relation.items.flatMap(({ field, expr }) => (ids.has(field.id) ? columnsOf(expr) : [])),
      );
    case 'filter':
    case 'sort':
      return beneath(relation.input, ids);
    case 'aggregate':
    case 'over': {
      const own = idsOf(fieldsOf(relation.input));
      return [...ids].every((id) => own.has(id)) ? beneath(relation.input, ids) : undefined;
    }
    case 'join': {
      const counts = [relation.left, relation.right].map((side) =>
        distinctCount(side, idsOf(fieldsOf(side).filter(({ id }) => ids.has(id)))),
      );
      const [left, right] = counts;
      if (relation.type === 'semi' || relation.type === 'anti') return beneath(relation.left, ids);
      // So many different values turn up in that many draws.
      return left && right && -left * right * Math.expm1(-rowCount(relation) / (left * right));
    }
    default:
      return undefined;
  }
}

function joinedRows(join: Join): number {
  const { type, conditions } = join;
  const [left, right] = [rowCount(join.left), rowCount(join.right)];
  const keys = equalitiesOf(join).map(({ condition }) => condition);
  const others = conditions.filter((condition) => !keys.includes(condition));
  if (type === 'semi' || type === 'anti') {
    const matching = (keys.length > 0 ? matchingShare(join) : 1) * guessed(others);
    return left * (type === 'semi' ? matching : 1 - matching || 0.1);
  }
  const ofVersion = join.asOf?.type.timeAttribute === 'rowtime' ? OTHER : 1;
  const share = (exprs: readonly Expr[]): number => estimated(exprs, () => undefined) * ofVersion;
  if (keys.length === 0) return left * right * share(conditions);

  const [leftKeys, rightKeys] = (['left', 'right'] as const).map((side) =>
    distinctCount(join[side], keyOf(join, side)),
  );
  const [leftOnce, rightOnce] = [matchesOnce(join, 'left'), matchesOnce(join, 'right')];
  let inner = (left + right) * share(conditions);
  if (leftKeys && rightKeys && !join.asOf) inner = ((left * right) / Math.max(leftKeys, rightKeys)) * share(others);
  else if (leftOnce !== undefined && rightOnce !== undefined && (leftOnce || rightOnce))
    inner = (leftOnce && rightOnce ? Math.min(left, right) : leftOnce ? right : left) * share(others);
  const unmatched = (rows: number, pads: boolean): number => (pads ? Math.max(rows - inner, 0) : 0);
  return inner + unmatched(left, padsRight(type)) + unmatched(right, padsLeft(type));
}

function matchingShare(semi: Join): number {
  const found = distinctCount(semi.right, keyOf(semi, 'right'));
  return Math.min(1, found ? found / TABLE_ROWS : shareUnfiltered(semi.right));
}

/** The share of its rows that the filters within a relation let through. */
function shareUnfiltered(relation: Relation): number {
  const inputs = childrenOf(relation);
  const shares = inputs.map(shareUnfiltered);
  if (relation.kind === 'union')
    return rowCount(relation) / inputs.reduce((sum, input, i) => sum + rowCount(input) / (shares[i] ?? 1), 0);
  const beneath = shares.reduce((all, share) => all * share, 1);
  if (relation.kind === 'aggregate' || !('input' in relation)) return beneath;
  return beneath * Math.min(1, rowCount(relation) / rowCount(relation.input));
}
