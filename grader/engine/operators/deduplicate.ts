import type { RowKind } from '../../model/change.ts';
import { type Row, sameRow } from '../../model/values.ts';
import type { DeduplicateNode } from '../../sql/plan/nodes/deduplicate.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { type Key, keySelector, timeAt } from '../runtime/rows.ts';
import type { Timer } from '../runtime/timers.ts';
import { KeyedState } from '../runtime/ttl.ts';

/** Whether a row takes the place of one that arrived before it. Of two at the same time, the later arrival is last. */
export function supersedes(row: Row, kept: Row, { time, keepLast }: { time: number; keepLast: boolean }): boolean {
  return timeAt(row, time) >= timeAt(kept, time) === keepLast;
}

interface Kept {
  readonly row: Row;
  readonly revised: boolean;
}

/** Emits each key's first or last row at once, and revises it when a better one arrives. */
export class Deduplicate extends Operator<DeduplicateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #rows = new KeyedState<Kept>(this.clock, this.node.ttl);

  push(_kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const kept = this.#rows.get(key);
    if (kept && !this.#replaces(row, kept)) return;
    this.#rows.set(key, { row, revised: kept !== undefined });
    if (kept) this.emitUpdate(kept.row, row);
    else this.emit('+I', row);
  }

  override stateSizes(): StateSizes {
    return { 'one row for each key': this.#rows.size };
  }

  override *held(): Iterable<Held> {
    for (const entry of this.#rows.entries())
      yield { ...entry, state: 'one row for each key', value: this.words(entry.value.row) };
  }

  #replaces(row: Row, kept: Kept): boolean {
    const { eventTime, keepLast, ttl } = this.node;
    if (eventTime) return supersedes(row, kept.row, this.node);
    // Flink means to skip a repeat, but compares kinds too: so it skips only a repeat of the row that it emitted as `+I`.
    return keepLast && (ttl > 0 || kept.revised || !sameRow(row, kept.row));
  }
}

interface Candidate {
  readonly key: Key;
  readonly row: Row;
}

/** Emits each key's first row by event time once the watermark has reached it, and so never revises it. */
export class FirstRowOnWatermark extends Operator<DeduplicateNode> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #waiting = new Map<Key, Timer<Candidate>>();
  readonly #emitted = new KeyedState<true>(this.clock, this.node.ttl);
  readonly #timers = this.timers<Candidate>(true, ({ key, row }) => {
    this.#waiting.delete(key);
    this.#emitted.set(key, true);
    this.emit('+I', row);
  });

  push(_kind: RowKind, row: Row): void {
    const key = this.#keyOf(row);
    const time = timeAt(row, this.node.time);
    if (time < this.watermark) this.dropLate(row);
    if (time < this.watermark || this.#emitted.get(key)) return;
    const waiting = this.#waiting.get(key);
    if (waiting && waiting.time <= time) return;
    if (waiting) this.#timers.remove(waiting);
    this.#waiting.set(key, this.#timers.add(time, { key, row }));
  }

  override stateSizes(): StateSizes {
    return { 'rows waiting for the watermark': this.#waiting.size, 'keys already emitted': this.#emitted.size };
  }

  override *held(): Iterable<Held> {
    for (const { time, target } of this.#waiting.values()) {
      yield waitingRow('rows waiting for the watermark', target.key, this.words(target.row), time);
    }
    for (const entry of this.#emitted.entries()) yield { ...entry, state: 'keys already emitted', value: () => 'seen' };
  }
}
