import type { Item, Relation } from '../logical/relation.ts';
import { childrenOf } from '../logical/traverse.ts';
import { rowCount } from './flink-rel-md-row-count.ts';

/** A relative saving that is smaller than this is a rounding error. */
export const TOLERANCE = 1e-12;

const known = new WeakMap<Relation, number>();

/** The processor cost that Flink gives a whole plan. Its other costs only break ties. */
export function costOf(relation: Relation): number {
  const cost =
    known.get(relation) ?? childrenOf(relation).reduce((sum, child) => sum + costOf(child), ownCost(relation));
  known.set(relation, cost);
  return cost;
}

/** Columns, literals and casts are free. */
export function computedCount(items: readonly Item[]): number {
  return items.filter(({ expr }) => expr.kind === 'call' && expr.name !== 'CAST').length;
}

function ownCost(relation: Relation): number {
  switch (relation.kind) {
    case 'project':
      return rowCount(relation) * computedCount(relation.items);
    case 'aggregate':
      return rowCount(relation.input) * (1.1 * relation.keys.length + relation.aggregations.length);
    case 'join':
      return rowCount(relation.left) + rowCount(relation.right);
    case 'filter':
    case 'union':
      return 0;
    default:
      return rowCount(relation);
  }
}
