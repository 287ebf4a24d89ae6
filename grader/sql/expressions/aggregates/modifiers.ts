import { at } from '../../../model/arrays.ts';
import { type FlatValue, type Row, type Value, valueKey } from '../../../model/values.ts';
import type { Accumulator, Reader } from './accumulator.ts';

/** FILTER (WHERE …). */
export class Filtered implements Accumulator {
  readonly #inner: Accumulator;
  readonly #condition: Reader;

  constructor(inner: Accumulator, condition: Reader) {
    this.#inner = inner;
    this.#condition = condition;
  }

  get size(): number {
    return this.#inner.size;
  }

  add(row: Row): void {
    if (this.#condition(row) === true) this.#inner.add(row);
  }

  retract(row: Row): void {
    if (this.#condition(row) === true) this.#inner.retract(row);
  }

  merge(other: this): void {
    this.#inner.merge(other.#inner);
  }

  value(): Value {
    return this.#inner.value();
  }
}

/** DISTINCT: the inner accumulator sees the first row with each key, and its retraction when the last one goes. */
export class Distinct implements Accumulator {
  readonly #inner: Accumulator;
  readonly #keyOf: Reader;
  readonly #seen = new Map<FlatValue, { readonly row: Row; count: number }>();

  constructor(inner: Accumulator, keyOf: Reader) {
    this.#inner = inner;
    this.#keyOf = keyOf;
  }

  get size(): number {
    return this.#seen.size + this.#inner.size;
  }

  add(row: Row): void {
    this.#change(row, 1);
  }

  retract(row: Row): void {
    this.#change(row, -1);
  }

  merge(other: this): void {
    for (const { row, count } of other.#seen.values()) this.#change(row, count);
  }

  value(): Value {
    return this.#inner.value();
  }

  #change(row: Row, by: number): void {
    const key = valueKey(this.#keyOf(row));
    const entry = this.#seen.get(key);
    if (!entry) {
      this.#seen.set(key, { row, count: by });
      if (by > 0) this.#inner.add(row);
      return;
    }
    entry.count += by;
    if (entry.count !== 0) return;
    this.#seen.delete(key);
    if (by < 0) this.#inner.retract(row);
  }
}

/** An aggregate that is computed from the values of others. */
export class Combined implements Accumulator {
  readonly size = 0;
  readonly #parts: readonly Accumulator[];
  readonly #finish: Reader;

  constructor(parts: readonly Accumulator[], finish: Reader) {
    this.#parts = parts;
    this.#finish = finish;
  }

  add(row: Row): void {
    for (const part of this.#parts) part.add(row);
  }

  retract(row: Row): void {
    for (const part of this.#parts) part.retract(row);
  }

  merge(other: this): void {
    for (const [index, part] of this.#parts.entries()) part.merge(at(other.#parts, index));
  }

  value(): Value {
    return this.#finish(this.#parts.map((part) => part.value()));
  }
}
