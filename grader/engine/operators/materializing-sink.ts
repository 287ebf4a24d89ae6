import { at, total } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import type { Column } from '../../model/types.ts';
import { type Row, rowKey } from '../../model/values.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';
import { KeyedState } from '../runtime/ttl.ts';
import { Sink } from './sink.ts';

interface Claim {
  /** Its number in the order of arrival. */
  readonly time: number;
  row: Row;
}

/** The rows that have one key of the sink. */
interface Claims {
  readonly all: TimeOrdered<Claim>;
  /** By upsert key, or by the whole row where there is none. Oldest first. */
  readonly byId: Map<Key, Claim[]>;
}

/** Flink's SinkUpsertMaterializer: of the rows that share a key of the sink, the sink holds the newest. */
export class MaterializingSink extends Sink {
  readonly #keyOf = keySelector(this.node.materialize?.keys ?? []);
  readonly #upsertKey = this.node.materialize?.upsertKey ?? [];
  readonly #idOf = this.#upsertKey.length > 0 ? keySelector(this.#upsertKey) : rowKey;
  readonly #claims = new KeyedState<Claims>(this.clock, this.node.ttl);
  #arrivals = 0;

  override stateSizes(): StateSizes {
    return { "rows behind each of the sink's keys": total(this.#claims.values(), ({ all }) => all.size) };
  }

  override *held(): Iterable<Held> {
    for (const { key, value, expires } of this.#claims.entries()) {
      for (const { row } of value.all)
        yield { state: "rows behind each of the sink's keys", key, value: this.words(row), expires };
    }
  }

  override keyColumns(): readonly Column[] {
    return (this.node.materialize?.keys ?? []).map((key) => at(this.inputColumns(), key));
  }

  protected override write(kind: RowKind, row: Row): void {
    if (adds(kind)) this.#add(this.#keyOf(row), this.#idOf(row), row);
    else this.#retract(this.#keyOf(row), this.#idOf(row), row);
  }

  #add(key: Key, id: Key, row: Row): void {
    const claims: Claims = this.#claims.get(key) ?? { all: timeOrdered(), byId: new Map() };
    this.emit(claims.all.size === 0 ? '+I' : '+U', row);
    this.#claims.set(key, claims);
    const copies = claims.byId.get(id) ?? [];
    if (copies[0] && this.#upsertKey.length > 0) {
      copies[0].row = row;
      return;
    }
    const claim = { time: this.#arrivals++, row };
    claims.all.add(claim);
    copies.push(claim);
    claims.byId.set(id, copies);
  }

  #retract(key: Key, id: Key, row: Row): void {
    const claims = this.#claims.get(key);
    const copies = claims?.byId.get(id);
    const claim = copies?.shift();
    if (!claims || !claim) return;
    if (copies?.length === 0) claims.byId.delete(id);
    claims.all.removeAt(claims.all.countBelow(claim.time));
    const newest = claims.all.at(claims.all.size - 1);
    if (!newest) {
      this.#claims.delete(key);
      this.emit('-D', row);
      return;
    }
    this.#claims.written(key);
    if (newest.time < claim.time) this.emit('+U', newest.row);
  }
}
