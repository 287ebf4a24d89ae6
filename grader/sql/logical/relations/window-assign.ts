import { ref } from '../fields.ts';
import type { Field, OneChild, RelationTraits } from '../relation.ts';
import { cannotTell, ONE_CHILD } from '../relation.ts';
import type { Window } from '../window.ts';
import { printWindow } from '../window.ts';

/** A window TVF. It adds `window_start`, `window_end` and `window_time`. */
export interface WindowAssign extends OneChild {
  readonly kind: 'window-assign';
  readonly window: Window;
  readonly time: Field;
  readonly partition: readonly Field[];
  readonly added: readonly Field[];
}

export const WINDOW_ASSIGN: RelationTraits<WindowAssign> = {
  children: ONE_CHILD,
  fields: ({ input, added }, { fieldsOf }) => [...fieldsOf(input), ...added],
  expressions: ({ time, partition }) => [time, ...partition].map(ref),
  isUniqueOn: cannotTell,
  print: ({ window, time, partition }, show) =>
    `${printWindow(window)} on ${show(ref(time))}${partition.map((key) => `, by ${show(ref(key))}`).join('')}`,
};
