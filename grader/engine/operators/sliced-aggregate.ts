import type { RowKind } from '../../model/change.ts';
import { pick, type Row } from '../../model/values.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import type { Held } from '../runtime/held.ts';
import type { StateSizes } from '../runtime/operator.ts';
import type { Key } from '../runtime/rows.ts';
import { WindowTimers } from '../runtime/window-timers.ts';
import { type Aligned, type AlignedWindow, alignedStart, WindowState } from '../runtime/windows.ts';
import { type GroupWindow, WindowAggregate } from './window-aggregate.ts';

/** Aggregates over TUMBLE, HOP or CUMULATE. A row is added to one slice, and a closing window merges its slices. */
export class SlicedAggregate extends WindowAggregate<Aligned<WindowAggregateNode>> {
  readonly #window: AlignedWindow = this.node.window;
  readonly #sliceSize = sliceSizeOf(this.#window);
  readonly #slices = new WindowState<Aggregates>();
  readonly #timers = new WindowTimers<GroupWindow>(
    this.clock,
    (fire) => this.timers(this.node.eventTime, fire),
    (window) => this.#close(window),
  );

  push(kind: RowKind, row: Row): void {
    const end = alignedStart(this.timeOf(row), this.#window.offset, this.#sliceSize) + this.#sliceSize;
    const key = this.keyOf(row);
    if (this.hasClosed(end)) {
      this.#addLate(end, key, kind, row);
      return;
    }
    const slice = this.#slices.get(end, key);
    this.#timers.buffer(end, slice ? undefined : { end, key, keys: pick(row, this.node.keys) });
    (slice ?? this.#slice(end, key)).apply(kind, row);
  }

  override stateSizes(): StateSizes {
    return { 'open windows': this.#slices.size(({ size }) => size), timers: this.#timers.size };
  }

  override *held(): Iterable<Held> {
    yield* this.heldWindows(this.#slices, this.#window.kind === 'tumble' ? 'window' : 'slice');
  }

  protected override beforeTimers(): void {
    this.#timers.flushIfDue(this.watermark);
  }

  /** The row still counts in those of its slice's windows that are open. */
  #addLate(end: number, key: Key, kind: RowKind, row: Row): void {
    const { kind: windowKind, size, offset } = this.#window;
    const start = windowKind === 'cumulate' ? this.#startOf(end) : end - this.#sliceSize;
    if (this.hasClosed(start + size)) {
      this.dropLate(row);
      return;
    }
    const firstOpen = alignedStart(this.watermark + 1, offset, this.#sliceSize) + this.#sliceSize;
    this.#slice(start + this.#sliceSize, key).apply(kind, row);
    this.#timers.buffer(start + this.#sliceSize, { end: firstOpen, key, keys: pick(row, this.node.keys) });
  }

  #close(window: GroupWindow): void {
    const { end, key, keys } = window;
    const start = this.#startOf(end);
    const firstEnd = start + this.#sliceSize;
    const aggregates =
      this.#window.kind === 'hop' ? this.#mergeAll(start, end, key) : this.#mergeInto(firstEnd, end, key);
    this.meter.step();
    this.emitWindow(keys, aggregates, start, end);

    const keepsFirst = this.#window.kind === 'cumulate' && end < start + this.#window.size;
    if (!keepsFirst) this.#slices.take(firstEnd, key);
    const hasNext = this.#window.kind === 'hop' ? aggregates.count !== 0 : keepsFirst;
    if (hasNext) this.#timers.set({ end: end + this.#sliceSize, key, keys });
  }

  /** Flink merges a hopping window's slices from the last to the first, which LISTAGG shows. */
  #mergeAll(start: number, end: number, key: Key): Aggregates {
    const merged = this.newAggregates();
    for (const sliceEnd of this.#slices.endsWithin(start, end).reverse()) {
      const slice = this.#slices.get(sliceEnd, key);
      this.meter.step();
      if (slice) merged.merge(slice);
    }
    return merged;
  }

  /** The first slice collects the others, one by one as they close. */
  #mergeInto(firstEnd: number, end: number, key: Key): Aggregates {
    const first = this.#slice(firstEnd, key);
    const last = end === firstEnd ? undefined : this.#slices.take(end, key);
    if (last) first.merge(last);
    return first;
  }

  #startOf(end: number): number {
    const { kind, size, offset } = this.#window;
    return kind === 'cumulate' ? alignedStart(end - 1, offset, size) : end - size;
  }

  #slice(end: number, key: Key): Aggregates {
    let slice = this.#slices.get(end, key);
    if (!slice) {
      slice = this.newAggregates();
      this.#slices.set(end, key, slice);
    }
    return slice;
  }
}

function sliceSizeOf(window: AlignedWindow): number {
  if (window.kind === 'tumble') return window.size;
  return window.kind === 'hop' ? window.slide : window.step;
}
