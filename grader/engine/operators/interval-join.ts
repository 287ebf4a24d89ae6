import { total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { IntervalJoinNode } from '../../sql/plan/nodes/interval-join.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { type Key, timeAt } from '../runtime/rows.ts';
import { type CachedRow, IntervalCache, type Moment } from './interval-cache.ts';
import { Join, LEFT, RIGHT } from './join.ts';

interface Side {
  readonly index: number;
  readonly timeColumn: number;
  /** How much later than one of its rows a match can be. */
  readonly reach: number;
  readonly caches: Map<Key, IntervalCache>;
  /** Its rows up to this time can match no more. As on Flink, it is worked out only when the side is read. */
  expired: number;
}

/** Keeps each row only until the other side's time has passed its bound. An unmatched outer row is emitted then. */
export class IntervalJoin extends Join<IntervalJoinNode> {
  readonly #left = newSide(LEFT, this.node.leftTime, -this.node.lower);
  readonly #right = newSide(RIGHT, this.node.rightTime, this.node.upper);
  readonly #isEmpty = this.node.upper < this.node.lower;
  readonly #timers = this.timers<Key>(this.node.eventTime, (key, time) => {
    this.#cleanUp(this.#right, key, time);
    this.#cleanUp(this.#left, key, time);
  });

  push(_kind: RowKind, row: Row, input: number): void {
    if (this.#isEmpty) {
      this.#emitUnmatched(row, input);
      return;
    }
    const side = input === LEFT ? this.#left : this.#right;
    const key = this.keyOf(row, input);
    const time = this.node.eventTime ? timeAt(row, side.timeColumn) : this.clock.now;
    const matched = this.#probe(side, key, time, row);
    if (this.#now() < time + side.reach) this.#cache(side, key, time, { row, matched });
    else if (!matched && this.isOuter(input)) this.#emitUnmatched(row, input);
    else if (!matched && this.node.eventTime && time < this.watermark) this.dropLate(row, input);
  }

  override stateSizes(): StateSizes {
    const rows = total([this.#left, this.#right], ({ caches }) => total(caches.values(), ({ size }) => size));
    return { 'rows within the time bound': rows, timers: this.#timers.size };
  }

  override *held(): Iterable<Held> {
    for (const { index, reach, caches } of [this.#left, this.#right]) {
      const state = `rows of ${this.nameOf(index)}`;
      for (const [key, { moments }] of caches) {
        for (const { time, rows } of moments) {
          for (const { row, matched } of rows) {
            const value = this.words(row, index);
            const waits = { what: () => `${value()}, which has no match,`, until: time + reach + 1 };
            yield { state, key, value, ...(!matched && this.isOuter(index) && { waits }) };
          }
        }
      }
    }
  }

  /** A row that it has yet to emit may be this much older than the watermark. */
  protected override watermarkDelay(): number {
    return this.node.eventTime && !this.#isEmpty ? Math.max(this.#left.reach, this.#right.reach) : 0;
  }

  /** Joins a row to the other side, and lets go of that side's expired rows on the way. Returns whether it matched. */
  #probe(side: Side, key: Key, time: number, row: Row): boolean {
    const other = this.#opposite(side);
    const from = time - other.reach;
    const to = time + side.reach;
    if (to <= other.expired) return false;
    const canMatch = this.canMatch(row, side.index);
    let matched = false;
    this.#updateExpired(other);
    for (const moment of other.caches.get(key)?.sweep(other.expired, from, canMatch ? to : from - 1) ?? []) {
      for (const cached of canMatch && from <= moment.time && moment.time <= to ? moment.rows : []) {
        const joined = this.pair(row, side.index, cached.row);
        if (!joined) continue;
        matched = true;
        cached.matched = true;
        this.emit('+I', joined);
      }
      if (moment.time <= other.expired) this.#letGo(moment, other);
    }
    return matched;
  }

  #cache(side: Side, key: Key, time: number, row: CachedRow): void {
    let cache = side.caches.get(key);
    if (!cache) {
      cache = new IntervalCache();
      side.caches.set(key, cache);
      this.#schedule(side, key, cache, time);
    }
    cache.add(time, row);
  }

  #schedule(side: Side, key: Key, cache: IntervalCache, earliest: number): void {
    cache.cleanupTime = earliest + side.reach + 1;
    // The two sides of a key share a timer when their times agree.
    if (this.#opposite(side).caches.get(key)?.cleanupTime !== cache.cleanupTime)
      this.#timers.add(cache.cleanupTime, key);
  }

  #cleanUp(side: Side, key: Key, time: number): void {
    const cache = side.caches.get(key);
    if (cache?.cleanupTime !== time) return;
    this.#updateExpired(side);
    for (const moment of cache.sweep(side.expired)) this.#letGo(moment, side);
    if (cache.earliest === undefined) side.caches.delete(key);
    else this.#schedule(side, key, cache, cache.earliest);
  }

  #updateExpired(side: Side): void {
    side.expired = this.#now() - side.reach - 1;
  }

  #letGo({ rows }: Moment, side: Side): void {
    for (const { row, matched } of rows) if (!matched) this.#emitUnmatched(row, side.index);
  }

  #emitUnmatched(row: Row, side: number): void {
    if (this.isOuter(side)) this.emit('+I', this.padded(row, side));
  }

  #opposite(side: Side): Side {
    return side === this.#left ? this.#right : this.#left;
  }

  #now(): number {
    return this.node.eventTime ? Math.max(this.watermark, 0) : this.clock.now;
  }
}

function newSide(index: number, timeColumn: number, reach: number): Side {
  return { index, timeColumn, reach, caches: new Map(), expired: 0 };
}
