import { at, total } from '../../model/arrays.ts';
import type { RowKind } from '../../model/change.ts';
import type { Row } from '../../model/values.ts';
import type { TemporalSortNode } from '../../sql/plan/nodes/temporal-sort.ts';
import { type Held, waitingRow } from '../runtime/held.ts';
import { Operator, type Output, type Runtime, type StateSizes } from '../runtime/operator.ts';
import { rowComparator, timeAt } from '../runtime/rows.ts';

/** ORDER BY event time. A row waits for the watermark, and is dropped if it is no later than one already emitted. */
export class EventTimeSort extends Operator<TemporalSortNode> {
  readonly #compare = rowComparator(this.node.order);
  readonly #waiting = new Map<number, Row[]>();
  readonly #timers = this.timers<Row[]>(true, (rows, time) => {
    this.#waiting.delete(time);
    this.#emittedUpTo = time;
    for (const row of rows.sort(this.#compare)) this.emit('+I', row);
  });
  #emittedUpTo = Number.NEGATIVE_INFINITY;

  push(_kind: RowKind, row: Row): void {
    const time = timeAt(row, at(this.node.order, 0).column);
    if (time <= this.#emittedUpTo) {
      this.dropLate(row);
      return;
    }
    const peers = this.#waiting.get(time);
    if (peers) peers.push(row);
    else this.#waiting.set(time, this.#timers.add(time, [row]).target);
  }

  override stateSizes(): StateSizes {
    return { 'rows waiting for the watermark': total(this.#waiting.values(), ({ length }) => length) };
  }

  override *held(): Iterable<Held> {
    for (const [time, rows] of this.#waiting) {
      for (const row of rows) yield waitingRow('rows waiting for the watermark', null, this.words(row), time);
    }
  }
}

/** ORDER BY processing time. Flink sorts the rows of each millisecond; here those are the rows of one event. */
export class ProcessingTimeSort extends Operator<TemporalSortNode> {
  readonly #rows: Row[] = [];

  constructor(node: TemporalSortNode, runtime: Runtime, output: Output) {
    super(node, runtime, output);
    const compare = rowComparator(node.order.slice(1));
    this.clock.afterEachEvent(() => {
      for (const row of this.#rows.splice(0).sort(compare)) this.emit('+I', row);
    });
  }

  push(_kind: RowKind, row: Row): void {
    this.#rows.push(row);
  }
}
