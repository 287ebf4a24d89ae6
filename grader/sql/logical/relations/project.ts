import { passedBy, ref } from '../fields.ts';
import type { Item, OneChild, RelationTraits } from '../relation.ts';
import { ONE_CHILD } from '../relation.ts';

export interface Project extends OneChild {
  readonly kind: 'project';
  readonly items: readonly Item[];
  /** Set where it only gives its input fresh ids. Flink has no operator there, so no rule may count it as one. */
  readonly isAlias?: boolean;
}

export const PROJECT: RelationTraits<Project> = {
  children: ONE_CHILD,
  fields: ({ items }) => items.map(({ field }) => field),
  expressions: ({ items }) => items.map(({ expr }) => expr),
  isUniqueOn: ({ input, items, isAlias }, ids, { isUniqueOn }) => {
    const passed = items.flatMap((item) => (ids.has(item.field.id) && passedBy(item)) || []);
    return passed.length > 0 || isAlias ? isUniqueOn(input, new Set(passed)) : undefined;
  },
  print: ({ items }, show) =>
    items.map(({ field, expr }) => [...new Set([show(expr), show(ref(field))])].join(' AS ')).join(', '),
};
