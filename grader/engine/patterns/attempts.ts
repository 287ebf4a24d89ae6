import { at } from '../../model/arrays.ts';
import type { Row } from '../../model/values.ts';
import type { State } from './automaton.ts';

/** A row of an attempt, with those before it. */
export interface Taken {
  readonly row: Row;
  /** Counts the rows in the order in which they are matched. */
  readonly number: number;
  readonly variable: number;
  readonly previous: Taken | undefined;
}

/** A match that has begun, or is complete. */
export interface Attempt {
  readonly state: State;
  readonly last: Taken | undefined;
  /** The number and the time of its first row. The attempt that waits for a first row has infinite ones. */
  readonly start: number;
  readonly startTime: number;
}

/** From the first to the last. */
export function rowsTaken(last: Taken | undefined): Taken[] {
  const rows: Taken[] = [];
  for (let taken = last; taken; taken = taken.previous) rows.push(taken);
  return rows.reverse();
}

/**
 * Attempts, the earliest start first. It moves them just as Java's PriorityQueue does, since that decides on Flink which
 * of two matches with the same start is emitted.
 */
export class Attempts {
  #heap: Attempt[] = [];

  /** In the order of the heap. */
  get all(): readonly Attempt[] {
    return this.#heap;
  }

  get first(): Attempt | undefined {
    return this.#heap[0];
  }

  add(attempt: Attempt): void {
    let index = this.#heap.length;
    for (
      let parent = (index - 1) >> 1;
      index > 0 && at(this.#heap, parent).start > attempt.start;
      parent = (index - 1) >> 1
    ) {
      this.#heap[index] = at(this.#heap, parent);
      index = parent;
    }
    this.#heap[index] = attempt;
  }

  removeFirst(): void {
    const last = this.#heap.pop();
    if (last && this.#heap.length > 0) this.#sink(0, last);
  }

  removeBefore(start: number): void {
    this.#heap = this.#heap.filter((attempt) => attempt.start >= start);
    for (let index = (this.#heap.length >> 1) - 1; index >= 0; index--) this.#sink(index, at(this.#heap, index));
  }

  #sink(from: number, attempt: Attempt): void {
    let index = from;
    for (;;) {
      const [left, right] = [this.#heap[2 * index + 1], this.#heap[2 * index + 2]];
      const child = left && right && right.start < left.start ? right : left;
      if (!child || child.start >= attempt.start) break;
      this.#heap[index] = child;
      index = 2 * index + (child === left ? 1 : 2);
    }
    this.#heap[index] = attempt;
  }
}
