import { adds, type RowKind } from '../../model/change.ts';
import { type Row, sameRow } from '../../model/values.ts';
import type { NormalizeNode } from '../../sql/plan/nodes/normalize.ts';
import type { Held } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { keySelector } from '../runtime/rows.ts';
import { KeyedState } from '../runtime/ttl.ts';

/** Turns upserts into a full changelog, by keeping each key's row. A row that leaves the filter is deleted. */
export class Normalize extends Operator<NormalizeNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #keeps = this.compiler.predicate(this.node.condition);
  readonly #rows = new KeyedState<Row>(this.clock, this.node.ttl);

  push(kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const before = this.#rows.get(key);
    if (adds(kind) && this.#keeps(row, this)) {
      // Under a TTL an unchanged row is sent again, to keep it alive downstream.
      if (before && this.node.ttl === 0 && sameRow(before, row)) return;
      this.#rows.set(key, row);
      if (before) this.emitUpdate(before, row);
      else this.emit('+I', row);
    } else if (before) {
      this.#rows.delete(key);
      this.emit('-D', before);
    }
  }

  override stateSizes(): StateSizes {
    return { 'the current row of each key': this.#rows.size };
  }

  override *held(): Iterable<Held> {
    for (const entry of this.#rows.entries())
      yield { ...entry, state: 'the current row of each key', value: this.words(entry.value) };
  }
}
