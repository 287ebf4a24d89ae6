import { ref } from '../fields.ts';
import type { Field, OneChild, RelationTraits } from '../relation.ts';
import { cannotTell, ONE_CHILD } from '../relation.ts';

/** Emits each input row `count` times. */
export interface Replicate extends OneChild {
  readonly kind: 'replicate';
  readonly count: Field;
}

export const REPLICATE: RelationTraits<Replicate> = {
  children: ONE_CHILD,
  fields: ({ input }, { fieldsOf }) => fieldsOf(input),
  expressions: ({ count }) => [ref(count)],
  isUniqueOn: cannotTell,
  print: ({ count }, show) => `${show(ref(count))} times`,
};
