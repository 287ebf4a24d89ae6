import { total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { OverAggregateNode } from '../../sql/plan/nodes/over-aggregate.ts';
import type { Held } from '../runtime/held.ts';
import { Operator, type Output, type Runtime, type StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { IdleCleanup, KeyedState } from '../runtime/ttl.ts';
import { overAggregates } from './over-aggregates.ts';
import { OverFrame, rangeRetention } from './over-frame.ts';

/** OVER in processing time: rows are taken in their order of arrival. */
export class ProcessingTimeOver extends Operator<OverAggregateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #isBounded = this.node.frame.preceding !== undefined;
  readonly #retention = rangeRetention(this.node.frame);
  readonly #newAggregates = overAggregates(this.node, this.compiler);
  // Flink clears each kind of frame in its own way.
  readonly #frames = new KeyedState<OverFrame>(this.clock, this.#isBounded ? (this.#retention ?? 0) : this.node.ttl);
  readonly #idle = new IdleCleanup(this.clock, this.#isBounded && !this.#retention ? this.node.ttl : 0, (key) =>
    this.#frames.delete(key),
  );
  /** In a bounded RANGE, the rows of one millisecond are peers on Flink. Here those are the rows of one event. */
  readonly #peers = new Map<Key, Row[]>();

  constructor(node: OverAggregateNode, runtime: Runtime, output: Output) {
    super(node, runtime, output);
    if (!this.#retention) return;
    this.clock.afterEachEvent(() => {
      for (const [key, peers] of this.#peers) this.#advance(key, peers);
      this.#peers.clear();
    });
  }

  push(_kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    if (!this.#retention) this.#advance(key, [row]);
    else if (!this.#peers.get(key)?.push(row)) this.#peers.set(key, [row]);
  }

  override stateSizes(): StateSizes {
    return { frames: total(this.#frames.values(), ({ size }) => size) };
  }

  override *held(): Iterable<Held> {
    const inputs = this.inputColumns();
    for (const { key, value, expires } of this.#frames.entries()) {
      const byTtl = this.#retention ? undefined : (expires ?? this.#idle.timeOf(key));
      yield* value.held(key, inputs, this.node.columns.slice(inputs.length), byTtl);
    }
  }

  #advance(key: Key, peers: readonly Row[]): void {
    const frame = this.#frames.get(key) ?? new OverFrame(this.node.frame, this.#newAggregates());
    this.#frames.set(key, frame);
    this.#idle.used(key);
    for (const row of frame.advance(this.clock.now, peers)) this.emit('+I', row);
  }
}
