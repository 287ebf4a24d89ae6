import { at } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import type { WindowAssignNode } from '../../sql/plan/nodes/window-assign.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import { Operator, type StateSizes } from '../runtime/operator.ts';
import { concat, keySelector } from '../runtime/rows.ts';
import { Sessions } from '../runtime/sessions.ts';
import { ALL_PROPERTIES, type Aligned, forEachWindow, type OfSessions, windowValues } from '../runtime/windows.ts';

/** TUMBLE, HOP or CUMULATE on its own: it emits each row at once, late or not, once for each of its windows. */
export class WindowAssign extends Operator<Aligned<WindowAssignNode>> {
  push(kind: RowKind, row: Row): void {
    const time = this.node.eventTime ? row[this.node.time] : this.clock.now;
    if (typeof time !== 'number') return;
    forEachWindow(this.node.window, this.local.timeAt(time), (start, end) => {
      this.emit(kind, concat(row, windowValues(ALL_PROPERTIES, start, end, this.local)));
    });
  }
}

interface HeldRow {
  readonly arrival: number;
  readonly kind: RowKind;
  readonly row: Row;
}

/** SESSION on its own: it holds each row until its session closes, since only then is the window known. */
export class SessionAssign extends Operator<OfSessions<WindowAssignNode>> {
  readonly #keyOf = keySelector(this.node.partitionKeys);
  readonly #sessions = new Sessions<HeldRow[]>(this.node.window.gap, (fire) => this.timers(this.node.eventTime, fire), {
    merge: (into, from) => {
      for (const held of from) into.push(held);
    },
    close: ({ time, end, content }) => {
      const window = windowValues(ALL_PROPERTIES, time, end, this.local);
      for (const { kind, row } of content.sort((a, b) => a.arrival - b.arrival)) this.emit(kind, concat(row, window));
    },
  });
  #arrivals = 0;

  push(kind: RowKind, row: Row): void {
    const { eventTime } = this.node;
    const time = eventTime ? row[this.node.time] : this.clock.now;
    if (typeof time !== 'number') return;
    const rows = this.#sessions.assign(
      this.#keyOf(row),
      this.local.timeAt(time),
      eventTime ? this.watermark : NO_WATERMARK,
      () => [],
    );
    if (rows) rows.push({ arrival: this.#arrivals++, kind, row });
    else this.dropLate(row);
  }

  override keyColumns(): readonly Column[] {
    return this.node.partitionKeys.map((key) => at(this.inputColumns(), key));
  }

  override stateSizes(): StateSizes {
    return { 'rows of open sessions': this.#sessions.size(({ length }) => length) };
  }

  override *held(): Iterable<Held> {
    for (const { key, end, content } of this.#sessions.all()) {
      for (const { row } of content) yield waitingRow('rows of open sessions', key, this.words(row), end - 1);
    }
  }
}
