import { total } from '../../model/arrays.ts';
import type { Row } from '../../model/values.ts';
import type { Window, WindowProperty } from '../../sql/logical/window.ts';
import type { LocalClock } from './local-clock.ts';
import type { Key } from './rows.ts';
import { type TimeOrdered, timeOrdered } from './sorted-list.ts';

export type AlignedWindow = Exclude<Window, { kind: 'session' }>;

/** A node, narrowed by the kind of its window. */
export type Aligned<N> = N & { readonly window: AlignedWindow };
export type OfSessions<N> = N & { readonly window: Extract<Window, { kind: 'session' }> };

export function byWindowKind<N extends { readonly window: Window }, T>(
  node: N,
  aligned: (node: Aligned<N>) => T,
  sessions: (node: OfSessions<N>) => T,
): T {
  const { window } = node;
  return window.kind === 'session' ? sessions({ ...node, window }) : aligned({ ...node, window });
}

/** The start of the period of this length in which the time falls. */
export function alignedStart(time: number, offset: number, length: number): number {
  return Math.floor((time - offset) / length) * length + offset;
}

/** A window closes when the watermark reaches its last millisecond. */
export function isClosed(end: number, watermark: number): boolean {
  return end - 1 <= watermark;
}

/** Visits the windows that hold a time, in Flink's order. */
export function forEachWindow(window: AlignedWindow, time: number, visit: (start: number, end: number) => void): void {
  const { size, offset } = window;
  if (window.kind === 'cumulate') {
    const start = alignedStart(time, offset, size);
    const firstEnd = alignedStart(time, offset, window.step) + window.step;
    for (let end = firstEnd; end <= start + size; end += window.step) visit(start, end);
  } else {
    const slide = window.kind === 'hop' ? window.slide : size;
    for (let start = alignedStart(time, offset, slide); start > time - size; start -= slide) visit(start, start + size);
  }
}

export const ALL_PROPERTIES: readonly WindowProperty[] = ['start', 'end', 'time'];

/** A window's bounds are local times, and its time attribute is an instant. */
export function windowValues(
  properties: readonly WindowProperty[],
  start: number,
  end: number,
  local: LocalClock,
): Row {
  return properties.map((property) =>
    property === 'start' ? start : property === 'end' ? end : local.instantOf(end - 1),
  );
}

interface Layer<V> {
  /** The window's end. */
  readonly time: number;
  readonly values: Map<Key, V>;
}

/** One value for each key and window, or slice of a window. A window is known by its end. */
export class WindowState<V> {
  readonly #layers: TimeOrdered<Layer<V>> = timeOrdered();
  /** Most rows fall in the same window as the row before. */
  #recent: Layer<V> | undefined;

  get(end: number, key: Key): V | undefined {
    return this.#layer(end)?.values.get(key);
  }

  set(end: number, key: Key, value: V): void {
    const layer = this.#layer(end);
    if (layer) layer.values.set(key, value);
    else this.#layers.add({ time: end, values: new Map([[key, value]]) });
  }

  /** Removes and returns the value. */
  take(end: number, key: Key): V | undefined {
    const layer = this.#layer(end);
    const value = layer?.values.get(key);
    if (layer?.values.delete(key) && layer.values.size === 0) {
      this.#layers.removeAt(this.#layers.countBelow(end));
      this.#recent = undefined;
    }
    return value;
  }

  /** The ends in use after `start` and up to `end`, for any key, in order. */
  endsWithin(start: number, end: number): number[] {
    const ends = [];
    let index = this.#layers.countUpTo(start);
    for (let layer = this.#layers.at(index); layer && layer.time <= end; layer = this.#layers.at(++index)) {
      ends.push(layer.time);
    }
    return ends;
  }

  *entries(): Iterable<{ end: number; key: Key; value: V }> {
    for (const { time: end, values } of this.#layers) for (const [key, value] of values) yield { end, key, value };
  }

  size(sizeOf: (value: V) => number): number {
    return total(this.#layers, ({ values }) => total(values.values(), sizeOf));
  }

  #layer(end: number): Layer<V> | undefined {
    if (this.#recent?.time !== end) this.#recent = this.#layers.find(end);
    return this.#recent;
  }
}
