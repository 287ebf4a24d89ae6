import { ref } from '../fields.ts';
import type { Field, OneChild, Ordering, RelationTraits } from '../relation.ts';
import { cannotTell, ONE_CHILD } from '../relation.ts';
import { partitionAndOrder, printPartitions } from './over.ts';

/** The rows of each partition whose ROW_NUMBER() lies from `first` to `last`. */
export interface Rank extends OneChild {
  readonly kind: 'rank';
  readonly partition: readonly Field[];
  readonly order: readonly Ordering[];
  readonly first: number;
  readonly last: number;
  readonly number?: Field | undefined;
}

export const RANK: RelationTraits<Rank> = {
  children: ONE_CHILD,
  fields: ({ input, number }, { fieldsOf }) => (number ? [...fieldsOf(input), number] : fieldsOf(input)),
  expressions: partitionAndOrder,
  isUniqueOn: cannotTell,
  print: (rank, show) =>
    `${rank.first} to ${rank.last}${rank.number ? ` AS ${show(ref(rank.number))}` : ''} ${printPartitions(rank, show)}`,
};
