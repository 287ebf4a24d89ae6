import { total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { OverAggregateNode } from '../../sql/plan/nodes/over-aggregate.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector, timeAt } from '../runtime/rows.ts';
import { IdleCleanup } from '../runtime/ttl.ts';
import { overAggregates } from './over-aggregates.ts';
import { OverFrame, rangeRetention } from './over-frame.ts';

interface Partition {
  readonly key: Key;
  readonly frame: OverFrame;
  /** The rows that wait for each of its timers. A clean-up timer may have none. */
  readonly waiting: Map<number, Row[]>;
  lastTimer: number;
  /** When a bounded RANGE is cleared, in event time. */
  cleanupTime: number | undefined;
}

/** OVER in event time: each row is emitted once, when the watermark reaches it. */
export class EventTimeOver extends Operator<OverAggregateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #isBounded = this.node.frame.preceding !== undefined;
  readonly #retention = rangeRetention(this.node.frame);
  readonly #newAggregates = overAggregates(this.node, this.compiler);
  readonly #partitions = new Map<Key, Partition>();
  readonly #timers = this.timers<Partition>(true, (partition, time) => this.#fire(partition, time));
  readonly #idle: IdleCleanup = new IdleCleanup(this.clock, this.#retention ? 0 : this.node.ttl, (key) => {
    if (this.#partitions.get(key)?.waiting.size) this.#idle.used(key);
    else this.#partitions.delete(key);
  });

  push(_kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const time = timeAt(row, this.node.order.column);
    const known = this.#partitions.get(key);
    this.#idle.used(key);
    // A bounded frame takes a row behind the watermark, as long as its own partition has not passed it.
    if (time <= (this.#isBounded ? (known?.lastTimer ?? 0) : this.watermark)) {
      this.dropLate(row);
      return;
    }
    const partition = known ?? this.#open(key);
    this.#waitFor(partition, time).push(row);
    if (!this.#retention || (partition.cleanupTime ?? 0) > time + (this.node.frame.preceding ?? 0)) return;
    partition.cleanupTime = time + this.#retention;
    this.#waitFor(partition, partition.cleanupTime);
  }

  override stateSizes(): StateSizes {
    const partitions = [...this.#partitions.values()];
    return {
      frames: total(partitions, ({ frame }) => frame.size),
      'rows waiting for the watermark': total(partitions, ({ waiting }) =>
        total(waiting.values(), (rows) => rows.length),
      ),
      timers: this.#timers.size,
    };
  }

  override *held(): Iterable<Held> {
    const inputs = this.inputColumns();
    for (const { key, frame, waiting, lastTimer } of this.#partitions.values()) {
      const expires = waiting.size > 0 ? undefined : this.#idle.timeOf(key);
      if (lastTimer > 0) yield* frame.held(key, inputs, this.node.columns.slice(inputs.length), expires);
      for (const [time, rows] of waiting) {
        for (const row of rows) yield waitingRow('rows waiting for the watermark', key, this.words(row), time);
      }
    }
  }

  #open(key: Key): Partition {
    const frame = new OverFrame(this.node.frame, this.#newAggregates());
    const partition = { key, frame, waiting: new Map(), lastTimer: 0, cleanupTime: undefined };
    this.#partitions.set(key, partition);
    return partition;
  }

  #waitFor(partition: Partition, time: number): Row[] {
    let rows = partition.waiting.get(time);
    if (!rows) {
      rows = [];
      partition.waiting.set(time, rows);
      this.#timers.add(time, partition);
    }
    return rows;
  }

  #fire(partition: Partition, time: number): void {
    if (time === partition.cleanupTime) {
      this.#partitions.delete(partition.key);
      return;
    }
    const peers = partition.waiting.get(time) ?? [];
    partition.waiting.delete(time);
    partition.lastTimer = time;
    if (peers.length > 0) for (const row of partition.frame.advance(time, peers)) this.emit('+I', row);
    this.#idle.used(partition.key);
  }
}
