import { total } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { TemporalJoinNode } from '../../sql/plan/nodes/temporal-join.ts';
import { type Held, timeWords, waitingRow } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { type Key, timeAt } from '../runtime/rows.ts';
import { type TimeOrdered, timeOrdered } from '../runtime/sorted-list.ts';
import type { Timer } from '../runtime/timers.ts';
import { IdleCleanup } from '../runtime/ttl.ts';
import { Join, LEFT, RIGHT } from './join.ts';

interface WaitingRow {
  readonly time: number;
  readonly arrival: number;
  readonly kind: RowKind;
  readonly row: Row;
}

interface Version {
  readonly time: number;
  /** Absent for a retraction, from whose time on the key has no row. */
  row: Row | undefined;
}

interface History {
  readonly key: Key;
  readonly waiting: TimeOrdered<WaitingRow>;
  readonly versions: TimeOrdered<Version>;
  timer: Timer<History> | undefined;
}

/** Holds each left row until the watermark reaches it, then joins it to the version that was in force at its time. */
export class TemporalJoin extends Join<TemporalJoinNode> {
  readonly #histories = new Map<Key, History>();
  readonly #timers = this.timers<History>(true, (history) => this.#release(history));
  readonly #idle = new IdleCleanup(this.clock, this.node.ttl, (key) => {
    // As on Flink, the key's timer stays in the queue. It will find nothing to do.
    const history = this.#histories.get(key);
    if (history) history.timer = undefined;
    this.#histories.delete(key);
  });
  #arrivals = 0;

  push(kind: RowKind, row: Row, side: number): void {
    const history = this.#historyOf(this.keyOf(row, side));
    const time = timeAt(row, side === LEFT ? this.node.leftTime : this.node.rightTime);
    if (side === LEFT) {
      history.waiting.add({ time, arrival: this.#arrivals++, kind, row });
    } else {
      const version = history.versions.find(time);
      if (version) version.row = adds(kind) ? row : undefined;
      else history.versions.add({ time, row: adds(kind) ? row : undefined });
    }
    if (!history.timer || time < history.timer.time) {
      if (history.timer) this.#timers.remove(history.timer);
      history.timer = this.#timers.add(time, history);
    }
    this.#idle.used(history.key);
  }

  override stateSizes(): StateSizes {
    return {
      [`waiting rows of ${this.nameOf(LEFT)}`]: total(this.#histories.values(), ({ waiting }) => waiting.size),
      [`versions of ${this.nameOf(RIGHT)}`]: total(this.#histories.values(), ({ versions }) => versions.size),
      timers: this.#timers.size,
    };
  }

  override *held(): Iterable<Held> {
    const [rows, history] = [`waiting rows of ${this.nameOf(LEFT)}`, `versions of ${this.nameOf(RIGHT)}`];
    for (const { key, waiting, versions } of this.#histories.values()) {
      const expires = this.#idle.timeOf(key);
      for (const { time, row } of waiting) yield { ...waitingRow(rows, key, this.words(row), time), expires };
      for (const { time, row } of versions) {
        yield {
          state: history,
          key,
          value: row ? this.words(row, RIGHT) : () => `deleted at ${timeWords(time)}`,
          expires,
        };
      }
    }
  }

  #historyOf(key: Key): History {
    let history = this.#histories.get(key);
    if (!history) {
      history = { key, waiting: timeOrdered(), versions: timeOrdered(), timer: undefined };
      this.#histories.set(key, history);
    }
    return history;
  }

  #release(history: History): void {
    if (!history.timer) return;
    const { key, waiting, versions } = history;
    const due: WaitingRow[] = [];
    for (let row = waiting.shiftUpTo(this.watermark); row; row = waiting.shiftUpTo(this.watermark)) due.push(row);
    if (due.length > 1) due.sort((a, b) => a.arrival - b.arrival);
    for (const { time, kind, row } of due) {
      const version = versions.at(versions.countUpTo(time) - 1)?.row;
      const joined = version && this.pair(row, LEFT, version);
      if (joined) this.emit(kind, joined);
      else if (this.isOuter(LEFT)) this.emit(kind, this.padded(row, LEFT));
    }
    // The version in force at the watermark stays, for the rows still to come.
    for (let old = versions.countUpTo(this.watermark); old > 1; old--) versions.removeAt(0);

    const next = waiting.at(0);
    history.timer = next && this.#timers.add(next.time, history);
    if (next || versions.size > 0) {
      this.#idle.used(key);
    } else {
      this.#idle.removed(key);
      this.#histories.delete(key);
    }
  }
}
