import type { RowKind } from '../../model/change.ts';
import type { Column } from '../../model/types.ts';
import { pick, type Row } from '../../model/values.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { keySelector, timeAt } from '../runtime/rows.ts';
import { WindowTimers } from '../runtime/window-timers.ts';
import { WindowState } from '../runtime/windows.ts';
import { type GroupWindow, WindowAggregate } from './window-aggregate.ts';

type AttachedNode = WindowAggregateNode & { readonly by: { readonly start: number; readonly end: number } };

export function hasAttachedWindow(node: WindowAggregateNode): node is AttachedNode {
  return 'start' in node.by;
}

/** Aggregates rows that already carry their window's start and end. */
export class AttachedAggregate extends WindowAggregate<AttachedNode> {
  // Sessions of different partitions can end together, yet start apart.
  readonly #keyOf =
    this.node.window.kind === 'session' ? keySelector([...this.node.keys, this.node.by.start]) : this.keyOf;
  readonly #windows = new WindowState<Aggregates>();
  readonly #timers = new WindowTimers<GroupWindow & { readonly start: number }>(
    this.clock,
    (fire) => this.timers(this.node.eventTime, fire),
    ({ start, end, key, keys }) => this.emitWindow(keys, this.#windows.take(end, key), start, end),
  );

  push(kind: RowKind, row: Row): void {
    const end = timeAt(row, this.node.by.end);
    if (this.hasClosed(end)) {
      this.dropLate(row);
      return;
    }
    const key = this.#keyOf(row);
    let aggregates = this.#windows.get(end, key);
    if (aggregates) {
      this.#timers.buffer(end);
    } else {
      aggregates = this.newAggregates();
      this.#windows.set(end, key, aggregates);
      this.#timers.buffer(end, { start: timeAt(row, this.node.by.start), end, key, keys: pick(row, this.node.keys) });
    }
    aggregates.apply(kind, row);
  }

  override stateSizes(): StateSizes {
    return { 'open windows': this.#windows.size(({ size }) => size), timers: this.#timers.size };
  }

  override *held(): Iterable<Held> {
    yield* this.heldWindows(this.#windows, 'window');
  }

  override keyColumns(): readonly Column[] {
    const { window, input, by } = this.node;
    return [...super.keyColumns(), ...(window.kind === 'session' ? input.columns.slice(by.start, by.start + 1) : [])];
  }

  protected override beforeTimers(): void {
    this.#timers.flushIfDue(this.watermark);
  }
}
