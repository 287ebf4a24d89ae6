import { type Row, rowKey } from '../../model/values.ts';
import type { JoinSide } from '../../sql/plan/nodes.ts';
import { total } from '../runtime/operator.ts';
import { type Key, type KeySelector, keySelector } from '../runtime/rows.ts';
import { Expiry } from '../runtime/ttl.ts';
import type { VirtualClock } from '../runtime/virtual-clock.ts';

export interface StoredRow {
  readonly key: Key;
  /** What tells it from the other rows of its join key. */
  readonly id: Key;
  row: Row;
  /** Above 1 only on a side with no unique key. */
  copies: number;
  /** How many rows of the other side it matches. It is kept up only where the join needs it. */
  matches: number;
}

const NONE: readonly StoredRow[] = [];

/** The rows of one side of a regular join, by join key. Each has its own TTL. */
export class JoinState {
  readonly #buckets = new Map<Key, Map<Key, StoredRow>>();
  readonly #idOf: KeySelector;
  readonly #isUnique: boolean;
  readonly #expiry: Expiry<StoredRow>;

  constructor(clock: VirtualClock, { uniqueKey, joinKeyIsUnique, ttl }: JoinSide) {
    this.#isUnique = joinKeyIsUnique || uniqueKey !== undefined;
    this.#idOf = this.#isUnique ? keySelector(joinKeyIsUnique ? [] : (uniqueKey ?? [])) : rowKey;
    this.#expiry = new Expiry(clock, ttl, (stored) => this.#delete(stored));
  }

  get size(): number {
    return total(this.#buckets.values(), (bucket) => total(bucket.values(), ({ copies }) => copies));
  }

  rowsOf(key: Key): Iterable<StoredRow> {
    return this.#buckets.get(key)?.values() ?? NONE;
  }

  /** The stored row that this one would replace. */
  versionOf(key: Key, row: Row): StoredRow | undefined {
    return this.#isUnique ? this.#buckets.get(key)?.get(this.#idOf(row)) : undefined;
  }

  add(key: Key, row: Row, matches: number): void {
    let bucket = this.#buckets.get(key);
    if (!bucket) {
      bucket = new Map();
      this.#buckets.set(key, bucket);
    }
    const id = this.#idOf(row);
    const stored = bucket.get(id) ?? { key, id, row, copies: 0, matches };
    if (stored.copies === 0) bucket.set(id, stored);
    stored.row = row;
    stored.copies = this.#isUnique ? 1 : stored.copies + 1;
    this.setMatches(stored, matches);
  }

  retract(key: Key, row: Row): void {
    const stored = this.#buckets.get(key)?.get(this.#idOf(row));
    if (!stored) return;
    if (--stored.copies > 0) {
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

  #delete({ key, id }: StoredRow): void {
    const bucket = this.#buckets.get(key);
    bucket?.delete(id);
    if (bucket?.size === 0) this.#buckets.delete(key);
  }
}
