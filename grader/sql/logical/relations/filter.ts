import type { Expr } from '../../expressions/expr.ts';
import type { OneChild, RelationTraits } from '../relation.ts';
import { ONE_CHILD } from '../relation.ts';

export interface Filter extends OneChild {
  readonly kind: 'filter';
  readonly conditions: readonly Expr[];
}

export const FILTER: RelationTraits<Filter> = {
  children: ONE_CHILD,
  fields: ({ input }, { fieldsOf }) => fieldsOf(input),
  expressions: ({ conditions }) => conditions,
  isUniqueOn: ({ input }, ids, { isUniqueOn }) => isUniqueOn(input, ids),
  print: ({ conditions }, show) => conditions.map(show).join(', '),
};
