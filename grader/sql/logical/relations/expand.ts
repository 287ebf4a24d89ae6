import type { Expr } from '../../expressions/expr.ts';
import { ref } from '../fields.ts';
import type { Field, OneChild, RelationTraits } from '../relation.ts';
import { cannotTell, ONE_CHILD } from '../relation.ts';

/** Emits each input row once for every variant, which gives the values of `added`. */
export interface Expand extends OneChild {
  readonly kind: 'expand';
  readonly added: readonly Field[];
  readonly variants: readonly (readonly Expr[])[];
}

export const EXPAND: RelationTraits<Expand> = {
  children: ONE_CHILD,
  fields: ({ input, added }, { fieldsOf }) => [...fieldsOf(input), ...added],
  expressions: ({ variants }) => variants.flat(),
  isUniqueOn: cannotTell,
  print: ({ added, variants }, show) => {
    const row = (exprs: readonly Expr[]): string => `(${exprs.map(show).join(', ')})`;
    return `${variants.map(row).join(', ')} AS ${row(added.map(ref))}`;
  },
};
