import { total } from '../../model/arrays.ts';
import type { Row } from '../../model/values.ts';
import { HashOrder, timeHash } from '../runtime/hash-order.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';

export interface CachedRow {
  readonly row: Row;
  matched: boolean;
}

/** The rows of one time. */
export interface Moment {
  readonly time: number;
  readonly hash: number;
  readonly insertion: number;
  readonly rows: CachedRow[];
}

/** The rows of one key on one side of an interval join. */
export class IntervalCache {
  cleanupTime = 0;
  readonly #moments: TimeOrdered<Moment> = timeOrdered();
  readonly #order = new HashOrder();
  #insertions = 0;

  get size(): number {
    return total(this.#moments, ({ rows }) => rows.length);
  }

  get earliest(): number | undefined {
    return this.#moments.at(0)?.time;
  }

  get moments(): Iterable<Moment> {
    return this.#moments;
  }

  add(time: number, row: CachedRow): void {
    if (this.#moments.find(time)?.rows.push(row)) return;
    this.#moments.add({ time, hash: timeHash(time), insertion: this.#insertions++, rows: [row] });
    this.#order.grewTo(this.#moments.size);
  }

  /** Removes the moments up to `expired`. Returns them with those from `from` to `to`, in the order in which Flink reads them. */
  sweep(expired: number, from: number = 0, to: number = -1): Moment[] {
    const moments = this.#moments;
    const found: Moment[] = [];
    for (let old = moments.shiftUpTo(expired); old; old = moments.shiftUpTo(expired)) found.push(old);
    for (let i = moments.countBelow(from), next = moments.at(i); next && next.time <= to; next = moments.at(++i)) {
      found.push(next);
    }
    return found.length > 1 ? this.#order.sort(found.sort((a, b) => a.insertion - b.insertion)) : found;
  }
}
