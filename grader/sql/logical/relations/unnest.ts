import type { Expr } from '../../expressions/expr.ts';
import { nullable, ref } from '../fields.ts';
import type { Field, OneChild, RelationTraits } from '../relation.ts';
import { cannotTell, ONE_CHILD } from '../relation.ts';

/** Emits each input row once for every item of a collection that is computed from it. */
export interface Unnest extends OneChild {
  readonly kind: 'unnest';
  readonly collection: Expr;
  /** The item, or its fields, or an entry's key and value. With `ordinality`, its position follows. */
  readonly added: readonly Field[];
  readonly ordinality: boolean;
  /** What an item must pass. A left join keeps a row that has no such item, with NULLs. */
  readonly conditions: readonly Expr[];
  readonly type: 'inner' | 'left';
}

export const UNNEST: RelationTraits<Unnest> = {
  children: ONE_CHILD,
  fields: ({ input, added, type }, { fieldsOf }) => [
    ...fieldsOf(input),
    ...(type === 'left' ? added.map(nullable) : added),
  ],
  // Its conditions read nothing but `added`.
  expressions: ({ collection }) => [collection],
  isUniqueOn: cannotTell,
  print: ({ type, collection, added, conditions }, show) =>
    [`${type} ${show(collection)} AS (${added.map(ref).map(show).join(', ')})`, ...conditions.map(show)].join(', '),
};
