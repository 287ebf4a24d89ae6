import { at } from '../../model/arrays.ts';
import type { Column } from '../../model/types.ts';
import { pick, type Row, rowKey } from '../../model/values.ts';
import type { JoinSide } from '../../sql/plan/nodes/regular-join.ts';
import { HashOrder } from '../runtime/hash-order.ts';
import { rowHash } from '../runtime/row-hash.ts';
import { type Key, type KeySelector, keySelector } from '../runtime/rows.ts';
import { Expiry } from '../runtime/ttl.ts';
import type { VirtualClock } from '../runtime/virtual-clock.ts';

export interface StoredRow {
  readonly key: Key;
  /** What tells it from the other rows of its join key. */
  readonly id: Key;
  /** NaN until it is first read beside another row. */
  hash: number;
  row: Row;
  /** Above 1 only on a side with no unique key. */
  copies: number;
  /** How many rows of the other side it matches. It is kept up only where the join needs it. */
  matches: number;
}

/** The rows of one join key. */
class Bucket extends HashOrder {
  readonly rows = new Map<Key, StoredRow>();
  /** Kept until a row comes or goes. */
  ordered: readonly StoredRow[] | undefined;
}

/** The rows of one side of a regular join, by join key. Each has its own TTL. */
export class JoinState {
  readonly #buckets = new Map<Key, Bucket>();
  readonly #idOf: KeySelector;
  readonly #hashOf: (row: Row) => number;
  readonly #isUnique: boolean;
  readonly #expiry: Expiry<StoredRow>;
  #size = 0;

  constructor(clock: VirtualClock, columns: readonly Column[], { uniqueKey, joinKeyIsUnique, ttl }: JoinSide) {
    const idColumns = joinKeyIsUnique ? [] : (uniqueKey ?? [...columns.keys()]);
    const types = idColumns.map((column) => at(columns, column).type);
    this.#isUnique = joinKeyIsUnique || uniqueKey !== undefined;
    this.#idOf = idColumns.length > 1 && !this.#isUnique ? rowKey : keySelector(idColumns);
    this.#hashOf = (row) => rowHash(pick(row, idColumns), types);
    this.#expiry = new Expiry(clock, ttl, (stored) => this.#delete(stored));
  }

  get size(): number {
    return this.#size;
  }

  /** A row once for each of its copies. */
  *entries(): Iterable<{ key: Key; row: Row; expires: number | undefined }> {
    for (const [key, { rows }] of this.#buckets) {
      for (const stored of rows.values()) {
        for (let copy = 0; copy < stored.copies; copy++)
          yield { key, row: stored.row, expires: this.#expiry.timeOf(stored) };
      }
    }
  }

  /** In the order in which Flink reads them. */
  rowsOf(key: Key): Iterable<StoredRow> {
    const bucket = this.#buckets.get(key);
    if (!bucket || bucket.rows.size === 1) return bucket?.rows.values() ?? [];
    if (!bucket.ordered) {
      for (const stored of bucket.rows.values()) if (Number.isNaN(stored.hash)) stored.hash = this.#hashOf(stored.row);
      bucket.ordered = bucket.sort([...bucket.rows.values()]);
    }
    return bucket.ordered;
  }

  /** The stored row that this one would replace. */
  versionOf(key: Key, row: Row): StoredRow | undefined {
    return this.#isUnique ? this.#find(key, row) : undefined;
  }

  add(key: Key, row: Row, matches: number): void {
    let bucket = this.#buckets.get(key);
    if (!bucket) {
      bucket = new Bucket();
      this.#buckets.set(key, bucket);
    }
    const id = this.#idOf(row);
    const stored = bucket.rows.get(id) ?? { key, id, hash: Number.NaN, row, copies: 0, matches };
    if (stored.copies === 0) {
      bucket.rows.set(id, stored);
      bucket.grewTo(bucket.rows.size);
      bucket.ordered = undefined;
    }
    stored.row = row;
    if (stored.copies === 0 || !this.#isUnique) this.#count(stored, 1);
    this.setMatches(stored, matches);
  }

  retract(key: Key, row: Row): void {
    const stored = this.#find(key, row);
    if (!stored) return;
    this.#count(stored, -1);
    if (stored.copies > 0) {
      this.#expiry.written(stored);
    } else {
      this.#expiry.removed(stored);
      this.#delete(stored);
    }
  }

  /** This is a write, so a match prolongs a row whose matches are counted. */
  setMatches(stored: StoredRow, matches: number): void {
    stored.matches = matches;
    this.#expiry.written(stored);
  }

  #count(stored: StoredRow, copies: number): void {
    stored.copies += copies;
    this.#size += copies;
  }

  #find(key: Key, row: Row): StoredRow | undefined {
    return this.#buckets.get(key)?.rows.get(this.#idOf(row));
  }

  #delete({ key, id }: StoredRow): void {
    const bucket = this.#buckets.get(key);
    if (!bucket) return;
    this.#size -= bucket.rows.get(id)?.copies ?? 0;
    bucket.rows.delete(id);
    bucket.ordered = undefined;
    if (bucket.rows.size === 0) this.#buckets.delete(key);
  }
}
