export interface Timer<T> {
  readonly time: number;
  readonly target: T;
  /** Its position in the heap. */
  index: number;
}

/**
 * A binary heap that moves its timers just as Flink's does. Timers of the same time therefore fire in Flink's order,
 * which an operator downstream can see. The caller keeps to one timer for each key, window and time.
 */
export class TimerQueue<T> {
  readonly #heap: Timer<T>[] = [];
  readonly #fire: (target: T, time: number) => void;

  constructor(fire: (target: T, time: number) => void) {
    this.#fire = fire;
  }

  get size(): number {
    return this.#heap.length;
  }

  get nextTime(): number {
    return this.#heap[0]?.time ?? Number.POSITIVE_INFINITY;
  }

  /** The earliest first. */
  pending(): Timer<T>[] {
    return this.#heap.toSorted((a, b) => a.time - b.time);
  }

  add(time: number, target: T): Timer<T> {
    const timer = { time, target, index: this.#heap.length };
    this.#heap.push(timer);
    this.#siftUp(timer);
    return timer;
  }

  /** The timer must still be waiting. */
  remove(timer: Timer<T>): void {
    const last = this.#heap.pop();
    if (!last || last === timer) return;
    this.#place(last, timer.index);
    this.#siftDown(last);
    this.#siftUp(last);
  }

  /** Fires the timers at or before `time`, those that they add included. */
  fireUntil(time: number): void {
    for (let timer = this.#heap[0]; timer && timer.time <= time; timer = this.#heap[0]) {
      this.remove(timer);
      this.#fire(timer.target, timer.time);
    }
  }

  #siftUp(timer: Timer<T>): void {
    while (timer.index > 0) {
      const parent = this.#heap[(timer.index - 1) >> 1];
      if (!parent || parent.time <= timer.time) return;
      this.#swap(timer, parent);
    }
  }

  #siftDown(timer: Timer<T>): void {
    for (;;) {
      const first = this.#heap[2 * timer.index + 1];
      const second = this.#heap[2 * timer.index + 2];
      const child = first && second && second.time < first.time ? second : first;
      if (!child || child.time >= timer.time) return;
      this.#swap(timer, child);
    }
  }

  #swap(a: Timer<T>, b: Timer<T>): void {
    const { index } = a;
    this.#place(a, b.index);
    this.#place(b, index);
  }

  #place(timer: Timer<T>, index: number): void {
    this.#heap[index] = timer;
    timer.index = index;
  }
}
