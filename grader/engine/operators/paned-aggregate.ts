import type { RowKind } from '../../model/change.ts';
import { greatestCommonDivisor } from '../../model/divisor.ts';
import { pick, type Row } from '../../model/values.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import { WindowTimers } from '../runtime/window-timers.ts';
import { type Aligned, type AlignedWindow, alignedStart, forEachWindow, WindowState } from '../runtime/windows.ts';
import { type GroupWindow, WindowAggregate } from './window-aggregate.ts';

/** The older `GROUP BY TUMBLE(…)` and `HOP(…)`. Its slide need not divide its size: a row is added to a pane that divides both. */
export class PanedAggregate extends WindowAggregate<Aligned<WindowAggregateNode>> {
  readonly #window: AlignedWindow = this.node.window;
  readonly #slide = this.#window.kind === 'hop' ? this.#window.slide : this.#window.size;
  readonly #paneSize = greatestCommonDivisor(this.#window.size, this.#slide);
  readonly #panes = new WindowState<Aggregates>();
  readonly #timers = new WindowTimers<GroupWindow>(
    this.clock,
    (fire) => this.timers(this.node.eventTime, fire),
    (window) => this.#close(window),
  );

  push(kind: RowKind, row: Row): void {
    const { size, offset } = this.#window;
    const time = this.timeOf(row);
    const lastEnd = alignedStart(time, offset, this.#slide) + size;
    if (lastEnd <= time) return;
    if (this.hasClosed(lastEnd)) {
      this.dropLate(row);
      return;
    }
    const key = this.keyOf(row);
    const paneEnd = alignedStart(time, offset, this.#paneSize) + this.#paneSize;
    let pane = this.#panes.get(paneEnd, key);
    if (!pane) {
      pane = this.newAggregates();
      this.#panes.set(paneEnd, key, pane);
      const keys = pick(row, this.node.keys);
      forEachWindow(this.#window, time, (_, end) => {
        this.meter.step();
        if (!this.hasClosed(end)) this.#timers.set({ end, key, keys });
      });
    }
    pane.apply(kind, row);
  }

  override stateSizes(): StateSizes {
    return { 'open windows': this.#panes.size(({ size }) => size), timers: this.#timers.size };
  }

  override *held(): Iterable<Held> {
    yield* this.heldWindows(this.#panes, this.#window.kind === 'tumble' ? 'window' : 'slice');
  }

  #close({ end, key, keys }: GroupWindow): void {
    const start = end - this.#window.size;
    if (this.#window.kind === 'tumble') {
      this.emitWindow(keys, this.#panes.take(end, key), start, end);
      return;
    }
    const merged = this.newAggregates();
    for (const paneEnd of this.#panes.endsWithin(start, end)) {
      const isInNextWindow = paneEnd > start + this.#slide;
      const pane = isInNextWindow ? this.#panes.get(paneEnd, key) : this.#panes.take(paneEnd, key);
      this.meter.step();
      if (pane) merged.merge(pane);
    }
    this.emitWindow(keys, merged, start, end);
  }
}
