import { at } from '../../model/arrays.ts';
import type { Change } from '../../model/change.ts';
import type { Column } from '../../model/types.ts';
import { pick } from '../../model/values.ts';
import { HashOrder } from './hash-order.ts';
import { rowHash } from './row-hash.ts';
import type { Key } from './rows.ts';
import { keySelector } from './rows.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** The changes that an operator holds back under mini-batch. A checkpoint follows every event, so a batch ends there at the latest. */
export class Batch<T> {
  readonly #items: T[] = [];
  readonly #size: number;
  readonly #handle: (items: T[]) => void;

  constructor(clock: VirtualClock, size: number | undefined, handle: (items: T[]) => void) {
    this.#size = size ?? 1;
    this.#handle = handle;
    if (size !== undefined) clock.afterEachEvent(() => this.flush());
  }

  add(item: T): void {
    if (this.#items.push(item) >= this.#size) this.flush();
  }

  flush(): void {
    if (this.#items.length > 0) this.#handle(this.#items.splice(0));
  }
}

/** Groups changes by some columns, in the order in which Flink reads a hash map of those. */
export function inGroups<T extends Change>(
  changes: readonly T[],
  keys: readonly number[],
  columns: readonly Column[],
): T[][] {
  const [keyOf, order] = [keySelector(keys), new HashOrder()];
  const types = keys.map((key) => at(columns, key).type);
  const groups = new Map<Key, { hash: number; changes: T[] }>();
  for (const change of changes) {
    const group = groups.get(keyOf(change.row)) ?? { hash: rowHash(pick(change.row, keys), types), changes: [] };
    group.changes.push(change);
    order.grewTo(groups.set(keyOf(change.row), group).size);
  }
  return order.sort([...groups.values()]).map((group) => group.changes);
}
