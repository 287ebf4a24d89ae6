import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { WindowDeduplicateNode } from '../../sql/plan/nodes/window-deduplicate.ts';
import type { WindowTopNNode } from '../../sql/plan/nodes/window-top-n.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { keySelector, rowComparator, timeAt } from '../runtime/rows.ts';
import { SortedList } from '../runtime/sorted-list.ts';
import { type KeyedWindow, WindowTimers } from '../runtime/window-timers.ts';
import { isClosed, WindowState } from '../runtime/windows.ts';
import { supersedes } from './deduplicate.ts';

/** Keeps the best rows of each key and window as a `B`, and emits them when the window closes. */
abstract class WindowRank<N extends WindowTopNNode | WindowDeduplicateNode, B> extends Operator<N> {
  readonly #keyOf = keySelector(this.node.keys);
  readonly #best = new WindowState<B>();
  readonly #timers = new WindowTimers<KeyedWindow>(
    this.clock,
    (fire) => this.timers(true, fire),
    ({ end, key }) => {
      const best = this.#best.take(end, key);
      if (best) this.emitBest(best);
    },
  );

  push(_kind: RowKind, row: Row): void {
    const end = timeAt(row, this.node.windowEnd);
    if (isClosed(end, this.watermark)) {
      this.dropLate(row);
      return;
    }
    const key = this.#keyOf(row);
    const best = this.#best.get(end, key);
    this.#timers.buffer(end, best ? undefined : { end, key });
    this.#best.set(end, key, this.withRow(best, row));
  }

  override stateSizes(): StateSizes {
    return {
      'rows of open windows': this.#best.size((best) => [...this.rowsOf(best)].length),
      timers: this.#timers.size,
    };
  }

  override *held(): Iterable<Held> {
    for (const { end, key, value } of this.#best.entries()) {
      for (const row of this.rowsOf(value)) yield waitingRow('rows of open windows', key, this.words(row), end - 1);
    }
  }

  protected override beforeTimers(): void {
    this.#timers.flushIfDue(this.watermark);
  }

  protected abstract withRow(best: B | undefined, row: Row): B;
  protected abstract emitBest(best: B): void;
  protected abstract rowsOf(best: B): Iterable<Row>;
}

type Rows = SortedList<Row, Row>;

export class WindowTopN extends WindowRank<WindowTopNNode, Rows> {
  readonly #compare = rowComparator(this.node.order);

  protected withRow(best: Rows | undefined, row: Row): Rows {
    const rows = best ?? new SortedList((item: Row) => item, this.#compare);
    rows.add(row);
    if (rows.size > this.node.last) rows.removeAt(rows.size - 1);
    return rows;
  }

  protected emitBest(rows: Rows): void {
    let rank = 0;
    for (const row of rows) {
      if (++rank >= this.node.first) this.emit('+I', this.node.emitsRank ? [...row, BigInt(rank)] : row);
    }
  }

  protected rowsOf(rows: Rows): Iterable<Row> {
    return rows;
  }
}

export class WindowDeduplicate extends WindowRank<WindowDeduplicateNode, Row> {
  protected withRow(best: Row | undefined, row: Row): Row {
    return !best || supersedes(row, best, this.node) ? row : best;
  }

  protected emitBest(row: Row): void {
    this.emit('+I', row);
  }

  protected rowsOf(row: Row): Iterable<Row> {
    return [row];
  }
}
