import type { Key } from './rows.ts';
import type { TimerQueue } from './timers.ts';
import type { VirtualClock } from './virtual-clock.ts';
import { isClosed, WindowState } from './windows.ts';

/** One key's window. */
export interface KeyedWindow {
  readonly end: number;
  readonly key: Key;
}

/** Keeps a queue to one timer for each key and window, at the window's last millisecond. */
export class WindowTimers<T extends KeyedWindow> {
  readonly #queue: TimerQueue<T>;
  readonly #set = new WindowState<true>();
  readonly #buffer: T[] = [];
  #earliestBuffered = Number.POSITIVE_INFINITY;

  constructor(clock: VirtualClock, newQueue: (fire: (window: T) => void) => TimerQueue<T>, close: (window: T) => void) {
    this.#queue = newQueue((window) => {
      this.#set.take(window.end, window.key);
      close(window);
    });
    clock.afterEachEvent(() => this.#flush());
  }

  get size(): number {
    return this.#queue.size;
  }

  set(window: T): void {
    if (this.#set.get(window.end, window.key)) return;
    this.#set.set(window.end, window.key, true);
    this.#queue.add(window.end - 1, window);
  }

  /**
   * Notes a row of the window that ends at `end`, and the timer that it needs, if any. Flink buffers such rows, and sets
   * their timers only at a checkpoint or when one of them is due. That decides the order of keys whose windows end together.
   */
  buffer(end: number, window?: T): void {
    if (end < this.#earliestBuffered) this.#earliestBuffered = end;
    if (window) this.#buffer.push(window);
  }

  flushIfDue(watermark: number): void {
    if (isClosed(this.#earliestBuffered, watermark)) this.#flush();
  }

  #flush(): void {
    this.#earliestBuffered = Number.POSITIVE_INFINITY;
    if (this.#buffer.length === 0) return;
    for (const window of this.#buffer.splice(0)) this.set(window);
  }
}
