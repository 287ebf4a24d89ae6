import { compareValues, type Row, type Value } from '../../../model/values.ts';
import type { Accumulator, Reader } from './accumulator.ts';

/** MIN or MAX under retraction: it counts each value, and keeps them in a heap with the best on top. */
export class RetractableExtreme implements Accumulator {
  readonly #read: Reader;
  /** 1 for MAX, -1 for MIN. */
  readonly #sign: number;
  readonly #counts = new Map<Value, number>();
  /** May also hold values that are gone. They are dropped when they surface, or when they are the majority. */
  #heap: Value[] = [];

  constructor(read: Reader, sign: number) {
    this.#read = read;
    this.#sign = sign;
  }

  get size(): number {
    return this.#counts.size;
  }

  add(row: Row): void {
    this.#change(this.#read(row), 1);
  }

  retract(row: Row): void {
    this.#change(this.#read(row), -1);
  }

  merge(other: this): void {
    for (const [value, count] of other.#counts) this.#change(value, count);
  }

  value(): Value {
    while (this.#heap.length > 0 && !this.#isPresent(this.#at(0))) this.#pop();
    return this.#at(0);
  }

  #change(value: Value, by: number): void {
    if (value === null) return;
    const before = this.#counts.get(value) ?? 0;
    if (before + by === 0) this.#counts.delete(value);
    else this.#counts.set(value, before + by);
    if (before <= 0 && before + by > 0) this.#push(value);
    if (this.#heap.length > 2 * this.#counts.size + 8) {
      this.#heap = [...this.#counts.keys()].filter((key) => this.#isPresent(key));
      this.#heap.sort((a, b) => compareValues(b, a) * this.#sign);
    }
  }

  #isPresent(value: Value): boolean {
    return (this.#counts.get(value) ?? 0) > 0;
  }

  #at(index: number): Value {
    return this.#heap[index] ?? null;
  }

  #beats(a: Value, b: Value): boolean {
    return compareValues(a, b) * this.#sign > 0;
  }

  #push(value: Value): void {
    let index = this.#heap.length;
    for (; index > 0 && this.#beats(value, this.#at((index - 1) >> 1)); index = (index - 1) >> 1) {
      this.#heap[index] = this.#at((index - 1) >> 1);
    }
    this.#heap[index] = value;
  }

  #pop(): void {
    const value = this.#heap.pop() ?? null;
    const { length } = this.#heap;
    let index = 0;
    for (let child = 1; child < length; child = 2 * index + 1) {
      if (child + 1 < length && this.#beats(this.#at(child + 1), this.#at(child))) child++;
      if (!this.#beats(this.#at(child), value)) break;
      this.#heap[index] = this.#at(child);
      index = child;
    }
    if (length > 0) this.#heap[index] = value;
  }
}
