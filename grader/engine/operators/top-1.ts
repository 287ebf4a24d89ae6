import { total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { TopNNode } from '../../sql/plan/nodes/top-n.ts';
import type { Held } from '../runtime/held.ts';
import type { Output, Runtime, StateSizes } from '../runtime/operator.ts';
import type { Key } from '../runtime/rows.ts';
import { Expiry, KeyedState } from '../runtime/ttl.ts';
import { TopN } from './top-n.ts';

interface Best {
  readonly row: Row;
  expires: number;
}

/**
 * The best row of each key, where no row is ever retracted or gets worse.
 *
 * Flink keeps the row in a cache for one TTL, and each checkpoint meanwhile writes it to the state again. With a
 * checkpoint after every event, as in a replay, the row therefore lives for up to two TTLs.
 */
export class Top1 extends TopN {
  readonly #best = new KeyedState<Best>(this.clock, 2 * this.node.ttl);
  readonly #cache = new Expiry<Key>(this.clock, this.node.ttl, (key) => {
    const best = this.#best.get(key);
    if (best) best.expires = this.#lastCheckpoint + this.node.ttl;
  });
  #lastCheckpoint = this.clock.now;

  constructor(node: TopNNode, runtime: Runtime, output: Output) {
    super(node, runtime, output);
    this.clock.afterEachEvent(() => {
      this.#lastCheckpoint = this.clock.now;
    });
  }

  push(_kind: RowKind, row: Row): void {
    const key = this.keyOf(row);
    const stored = this.#best.get(key);
    const best = stored && this.#isLive(stored) ? stored.row : undefined;
    if (best && this.compare(row, best) >= 0) return;
    this.#best.set(key, { row, expires: Number.POSITIVE_INFINITY });
    this.#cache.written(key);
    if (best) this.emitRanked('-U', best, 0);
    this.emitRanked(best ? '+U' : '+I', row, 0);
  }

  override stateSizes(): StateSizes {
    return { 'one row for each key': total(this.#best.values(), (best) => (this.#isLive(best) ? 1 : 0)) };
  }

  override *held(): Iterable<Held> {
    for (const { key, value, expires } of this.#best.entries()) {
      // While the row is cached, it lives until one TTL after the latest checkpoint.
      const time = expires && Math.min(value.expires, this.#lastCheckpoint + this.node.ttl);
      yield { state: 'one row for each key', key, value: this.words(value.row), expires: time };
    }
  }

  #isLive({ expires }: Best): boolean {
    return expires > this.clock.now;
  }
}
