import type { Expr } from '../../expressions/expr.ts';
import { ref } from '../fields.ts';
import type { OneChild, Ordering, RelationTraits } from '../relation.ts';
import { ONE_CHILD } from '../relation.ts';

/** ORDER BY, LIMIT, or both. */
export interface Sort extends OneChild {
  readonly kind: 'sort';
  readonly order: readonly Ordering[];
  readonly limit?: number | undefined;
  readonly offset: number;
}

export const SORT: RelationTraits<Sort> = {
  children: ONE_CHILD,
  fields: ({ input }, { fieldsOf }) => fieldsOf(input),
  expressions: ({ order }) => order.map(({ field }) => ref(field)),
  isUniqueOn: ({ input }, ids, { isUniqueOn }) => isUniqueOn(input, ids),
  print: ({ order, limit, offset }, show) =>
    `${printOrder(order, show)}${limit === undefined ? '' : ` rows ${offset + 1} to ${offset + limit}`}`,
};

export function printOrder(order: readonly Ordering[], show: (expr: Expr) => string): string {
  return `order (${order.map(({ field, descending }) => show(ref(field)) + (descending ? ' DESC' : '')).join(', ')})`;
}
