import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import type { OverAggregateNode } from '../../sql/plan/nodes/over-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import { type Held, namedValues, rowWords } from '../runtime/held.ts';
import type { Key } from '../runtime/rows.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';

/** The frame of one partition, as it slides over rows that come in time order. */
export class OverFrame {
  readonly #bounds: OverAggregateNode['frame'];
  readonly #aggregates: Aggregates;
  /** Absent where the frame is unbounded, and so never retracts a row. */
  readonly #rows: TimeOrdered<{ readonly time: number; readonly row: Row }> | undefined;

  constructor(bounds: OverAggregateNode['frame'], aggregates: Aggregates) {
    this.#bounds = bounds;
    this.#aggregates = aggregates;
    this.#rows = bounds.preceding === undefined ? undefined : timeOrdered();
  }

  get size(): number {
    return this.#aggregates.size + (this.#rows?.size ?? 0);
  }

  /** Its running values, whose columns are `results`, and the rows that it will have to take out again. */
  *held(key: Key, inputs: readonly Column[], results: readonly Column[], expires: number | undefined): Iterable<Held> {
    yield { state: 'frames', key, value: () => namedValues(this.#aggregates.after([]), results), expires };
    for (const { row } of this.#rows ?? [])
      yield { state: 'rows in the frames', key, value: rowWords(row, inputs), expires };
  }

  /** Takes in the rows of one time, and returns each with its aggregates. In a RANGE they all see each other. */
  advance(time: number, peers: readonly Row[]): Row[] {
    const { unit, preceding = 0 } = this.#bounds;
    if (unit === 'rows') {
      return peers.map((row) => {
        if (this.#rows && this.#rows.size > preceding) this.#aggregates.retract(this.#rows.removeAt(0).row);
        this.#add(time, row);
        return this.#aggregates.after(row);
      });
    }
    const tooOld = time - preceding - 1;
    for (let old = this.#rows?.shiftUpTo(tooOld); old; old = this.#rows?.shiftUpTo(tooOld)) {
      this.#aggregates.retract(old.row);
    }
    for (const row of peers) this.#add(time, row);
    return peers.map((row) => this.#aggregates.after(row));
  }

  #add(time: number, row: Row): void {
    this.#rows?.add({ time, row });
    this.#aggregates.add(row);
  }
}

/** How long after its last row Flink keeps a bounded RANGE. The TTL plays no part in it. */
export function rangeRetention({ unit, preceding }: OverAggregateNode['frame']): number | undefined {
  return unit === 'range' && preceding !== undefined ? Math.floor(preceding * 1.5) + 1 : undefined;
}
