import { adds, type RowKind } from '../../model/change.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import { type Row, rowKey } from '../../model/values.ts';
import type { SinkNode } from '../../sql/plan/nodes.ts';
import { Operator, type StateSizes, total } from '../runtime/operator.ts';
import { type Key, keySelector } from '../runtime/rows.ts';
import { KeyedState } from '../runtime/ttl.ts';

/** Enforces NOT NULL. */
export class Sink extends Operator<SinkNode> {
  readonly #required = this.node.columns.flatMap(({ name, type }, index) => (type.nullable ? [] : [{ name, index }]));

  push(kind: RowKind, row: Row): void {
    for (const { name, index } of this.#required) {
      if (row[index] !== null) continue;
      throw new InvalidSubmission(
        'runtime-error',
        `The query wrote NULL to the column ${name}, which is NOT NULL (as every column of a PRIMARY KEY is), and ` +
          'that fails the job on Flink. Leave such rows out with WHERE, or give them a value with COALESCE.',
        this.node.place,
      );
    }
    this.write(kind, row);
  }

  protected write(kind: RowKind, row: Row): void {
    this.emit(kind, row);
  }
}

interface Claim {
  readonly id: Key;
  readonly row: Row;
}

/** Flink's SinkUpsertMaterializer: of the rows that share a key of the sink, the sink holds the newest. */
export class MaterializingSink extends Sink {
  readonly #keyOf = keySelector(this.node.materialize?.keys ?? []);
  readonly #upsertKey = this.node.materialize?.upsertKey ?? [];
  readonly #idOf = this.#upsertKey.length > 0 ? keySelector(this.#upsertKey) : rowKey;
  readonly #claims = new KeyedState<Claim[]>(this.clock, this.node.ttl);

  override stateSizes(): StateSizes {
    return { "rows behind each of the sink's keys": total(this.#claims.values(), ({ length }) => length) };
  }

  protected override write(kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const claim = { id: this.#idOf(row), row };
    const claims = this.#claims.get(key) ?? [];
    if (adds(kind)) this.#add(key, claims, claim);
    else this.#retract(key, claims, claim);
  }

  #add(key: Key, claims: Claim[], claim: Claim): void {
    this.emit(claims.length === 0 ? '+I' : '+U', claim.row);
    const index = this.#upsertKey.length > 0 ? claims.findIndex(({ id }) => id === claim.id) : -1;
    claims[index === -1 ? claims.length : index] = claim;
    this.#claims.set(key, claims);
  }

  #retract(key: Key, claims: Claim[], claim: Claim): void {
    const index = claims.findIndex(({ id }) => id === claim.id);
    if (index === -1) return;
    claims.splice(index, 1);
    const newest = claims.at(-1);
    if (!newest) {
      this.#claims.delete(key);
      this.emit('-D', claim.row);
      return;
    }
    this.#claims.written(key);
    if (index === claims.length) this.emit('+U', newest.row);
  }
}
