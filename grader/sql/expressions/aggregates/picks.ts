import type { Row, Value } from '../../../model/values.ts';
import { runtimeError } from '../failures.ts';
import type { Accumulator, Reader } from './accumulator.ts';

/** An aggregate over rows that are never retracted, which folds each value that is not NULL into one. */
export class Fold implements Accumulator {
  readonly #read: Reader;
  readonly #combine: (held: Value, value: Value) => Value;
  #held: Value = null;

  constructor(read: Reader, combine: (held: Value, value: Value) => Value) {
    this.#read = read;
    this.#combine = combine;
  }

  get size(): number {
    return 0;
  }

  add(row: Row): void {
    this.#include(this.#read(row));
  }

  retract(): void {
    throw new Error('This accumulator was not created to retract');
  }

  merge(other: this): void {
    this.#include(other.#held);
  }

  value(): Value {
    return this.#held;
  }

  #include(value: Value): void {
    if (value !== null) this.#held = this.#held === null ? value : this.#combine(this.#held, value);
  }
}

/** The value of a scalar subquery. */
export class SingleValue implements Accumulator {
  readonly size = 0;
  readonly #read: Reader;
  #value: Value = null;
  #count = 0;

  constructor(read: Reader) {
    this.#read = read;
  }

  add(row: Row): void {
    this.#include(this.#read(row));
  }

  retract(): void {
    this.#value = null;
    this.#count--;
  }

  merge(other: this): void {
    if (other.#count > 0) this.#include(other.#value);
  }

  value(): Value {
    return this.#value;
  }

  #include(value: Value): void {
    if (this.#count++ > 0) {
      throw runtimeError(
        'a subquery that stands for one value returns several rows',
        'Aggregate it, or use IN or a join.',
      );
    }
    this.#value = value;
  }
}

/** LAG: the value `offset` rows back, NULLs included. */
export class Lag implements Accumulator {
  readonly #read: Reader;
  readonly #offset: number;
  readonly #readFallback: Reader;
  /** A ring of the last `offset + 1` values. */
  readonly #recent: Value[] = [];
  #count = 0;
  #fallback: Value = null;

  constructor(read: Reader, offset: number, readFallback: Reader) {
    this.#read = read;
    this.#offset = offset;
    this.#readFallback = readFallback;
  }

  get size(): number {
    return this.#recent.length;
  }

  add(row: Row): void {
    if (this.#offset < 0) throw runtimeError(`LAG looks ${-this.#offset} rows ahead`, 'A stream can only look back.');
    this.#recent[this.#count++ % (this.#offset + 1)] = this.#read(row);
    this.#fallback = this.#readFallback(row);
  }

  retract(): void {
    throw new Error('LAG cannot retract');
  }

  merge(): void {
    throw new Error('LAG cannot merge');
  }

  value(): Value {
    return this.#count > this.#offset ? (this.#recent[this.#count % (this.#offset + 1)] ?? null) : this.#fallback;
  }
}
