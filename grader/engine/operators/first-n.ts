import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { Held } from '../runtime/held.ts';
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

  override *held(): Iterable<Held> {
    for (const entry of this.#counts.entries())
      yield { ...entry, state: 'a count for each key', value: () => String(entry.value) };
  }
}
