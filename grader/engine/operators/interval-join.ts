import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { IntervalJoinNode } from '../../sql/plan/nodes.ts';
import { type StateSizes, total } from '../runtime/operator.ts';
import { type Key, timeAt } from '../runtime/rows.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';
import { Join, LEFT, RIGHT } from './join.ts';

interface CachedRow {
  readonly time: number;
  readonly row: Row;
  matched: boolean;
}

/** The rows of one key on one side. */
interface Cache {
  readonly rows: TimeOrdered<CachedRow>;
  cleanupTime: number;
}

interface Side {
  readonly index: number;
  readonly timeColumn: number;
  /** How much later than one of its rows a match can be. */
  readonly reach: number;
  readonly caches: Map<Key, Cache>;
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
    const other = this.#opposite(side);
    const key = this.keyOf(row, input);
    const time = this.node.eventTime ? timeAt(row, side.timeColumn) : this.clock.now;
    let matched = false;
    if (other.expired < time + side.reach) {
      const cache = other.caches.get(key);
      if (cache && this.canMatch(row, input))
        matched = this.#match(row, input, cache, time - other.reach, time + side.reach);
      this.#expire(other, cache);
    }
    if (this.#now() < time + side.reach) this.#cache(side, key, { time, row, matched });
    else if (!matched) this.#emitUnmatched(row, input);
  }

  override stateSizes(): StateSizes {
    const rows = total([this.#left, this.#right], ({ caches }) => total(caches.values(), ({ rows }) => rows.size));
    return { 'rows within the time bound': rows, timers: this.#timers.size };
  }

  /** A row that it has yet to emit may be this much older than the watermark. */
  protected override watermarkDelay(): number {
    return this.node.eventTime && !this.#isEmpty ? Math.max(this.#left.reach, this.#right.reach) : 0;
  }

  #match(row: Row, input: number, { rows }: Cache, from: number, to: number): boolean {
    let matched = false;
    for (let i = rows.countBelow(from), other = rows.at(i); other && other.time <= to; other = rows.at(++i)) {
      const joined = this.pair(row, input, other.row);
      if (!joined) continue;
      matched = true;
      other.matched = true;
      this.emit('+I', joined);
    }
    return matched;
  }

  #cache(side: Side, key: Key, row: CachedRow): void {
    let cache = side.caches.get(key);
    if (!cache) {
      cache = { rows: timeOrdered(), cleanupTime: 0 };
      side.caches.set(key, cache);
      this.#schedule(side, key, cache, row.time);
    }
    cache.rows.add(row);
  }

  #schedule(side: Side, key: Key, cache: Cache, earliest: number): void {
    cache.cleanupTime = earliest + side.reach + 1;
    // The two sides of a key share a timer when their times agree.
    if (this.#opposite(side).caches.get(key)?.cleanupTime !== cache.cleanupTime)
      this.#timers.add(cache.cleanupTime, key);
  }

  #cleanUp(side: Side, key: Key, time: number): void {
    const cache = side.caches.get(key);
    if (cache?.cleanupTime !== time) return;
    this.#expire(side, cache);
    const earliest = cache.rows.at(0);
    if (earliest) this.#schedule(side, key, cache, earliest.time);
    else side.caches.delete(key);
  }

  #expire(side: Side, cache: Cache | undefined): void {
    side.expired = this.#now() - side.reach - 1;
    for (let old = cache?.rows.shiftUpTo(side.expired); old; old = cache?.rows.shiftUpTo(side.expired)) {
      if (!old.matched) this.#emitUnmatched(old.row, side.index);
    }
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
