import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { TopN } from './top-n.ts';

/** The first N rows of each key to arrive. It only has to count them. */
export class FirstN extends TopN {
  readonly #counts = new KeyedState<number>(this.clock, this.node.ttl);

  push(_kind: RowKind, row: Row): void {
    const key = this.keyOf(row);
    const count = this.#counts.get(key) ?? 0;
    if (count >= this.node.last) return;
    this.#counts.set(key, count + 1);
    this.emitRanked('+I', row, count);
  }

  override stateSizes(): StateSizes {
    return { 'a count for each key': this.#counts.size };
  }
}

/** The best row of each key, where no row is ever retracted or gets worse. */
export class Top1 extends TopN {
  readonly #best = new KeyedState<Row>(this.clock, this.node.ttl);

  push(_kind: RowKind, row: Row): void {
    const key = this.keyOf(row);
    const best = this.#best.get(key);
    if (best && this.compare(row, best) >= 0) return;
    this.#best.set(key, row);
    if (best) this.emitRanked('-U', best, 0);
    this.emitRanked(best ? '+U' : '+I', row, 0);
  }

  override stateSizes(): StateSizes {
    return { 'one row for each key': this.#best.size };
  }
}
