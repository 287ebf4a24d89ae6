import { InvalidSubmission } from '../../model/errors.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import { isInsertOnly } from '../../sql/plan/node.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import { type Held, keyText, namedValues, timeWords } from '../runtime/held.ts';
import { Operator } from '../runtime/operator.ts';
import { concat, type Key, keySelector, timeAt } from '../runtime/rows.ts';
import type { KeyedWindow } from '../runtime/window-timers.ts';
import { isClosed, type WindowState, windowValues } from '../runtime/windows.ts';

/** A window of one group, with the values of the group's keys. */
export interface GroupWindow extends KeyedWindow {
  readonly keys: Row;
}

/** What the window aggregates share. Each emits a window once, when it closes, and drops a row whose windows have closed. */
export abstract class WindowAggregate<N extends WindowAggregateNode = WindowAggregateNode> extends Operator<N> {
  protected readonly keyOf = keySelector(this.node.keys);
  protected readonly newAggregates = this.compiler.aggregates(this.node.aggregates, !isInsertOnly(this.node.input));

  /** No row is late in processing time. */
  protected get progress(): number {
    return this.node.eventTime ? this.watermark : NO_WATERMARK;
  }

  protected hasClosed(end: number): boolean {
    return isClosed(end, this.progress);
  }

  protected timeOf(row: Row): number {
    const { by, eventTime, kind, input, place } = this.node;
    if (!eventTime) return this.local.timeAt(this.clock.now);
    const column = 'time' in by ? by.time : by.end;
    if (row[column] === null && kind === 'window-aggregate') {
      throw new InvalidSubmission(
        'runtime-error',
        `A row whose ${input.columns[column]?.name} is NULL reached this window, and that fails the job on Flink. ` +
          'Leave such rows out with WHERE, in a view or subquery that the window reads.',
        place,
      );
    }
    return 'time' in by ? this.local.timeAt(timeAt(row, column)) : timeAt(row, column);
  }

  /** The entry of a window, or of a slice that several windows share, until the first of them closes. */
  protected heldWindow(state: string, name: () => string, end: number, key: Key, aggregates: Aggregates): Held {
    const value = (): string => `${name()}: ${namedValues(aggregates.after([]), this.#results())}`;
    const what = (): string => [`the ${name()}`, keyText(key, this.keyColumns())].filter(Boolean).join(' of ');
    return { state, key, value, ...(!this.hasClosed(end) && { waits: { what, until: end - 1 } }) };
  }

  protected *heldWindows(windows: WindowState<Aggregates>, noun: 'window' | 'slice'): Iterable<Held> {
    for (const { end, key, value } of windows.entries()) {
      yield this.heldWindow('open windows', () => `${noun} ending ${timeWords(end)}`, end, key, value);
    }
  }

  #results(): readonly Column[] {
    const { columns, keys, aggregates } = this.node;
    return columns.slice(keys.length, keys.length + aggregates.length);
  }

  /** A window whose rows were all retracted emits nothing. */
  protected emitWindow(keys: Row, aggregates: Aggregates | undefined, start: number, end: number): void {
    if (!aggregates || aggregates.count === 0) return;
    this.emit('+I', concat(aggregates.after(keys), windowValues(this.node.properties, start, end, this.local)));
  }
}
