import { at } from '../../model/arrays.ts';
import { adds, type RowKind } from '../../model/change.ts';
import type { Row, Value } from '../../model/values.ts';
import type { Accumulator } from '../../sql/expressions/aggregates/accumulator.ts';

/** The accumulators of one group, window or frame. */
export class Aggregates {
  /** Rows added, less those retracted. */
  count = 0;
  readonly #accumulators: readonly Accumulator[];

  constructor(accumulators: readonly Accumulator[]) {
    this.#accumulators = accumulators;
  }

  /** As state: one entry, and whatever its accumulators have collected. */
  get size(): number {
    return this.#accumulators.reduce((total, { size }) => total + size, 1);
  }

  apply(kind: RowKind, row: Row): void {
    if (adds(kind)) this.add(row);
    else this.retract(row);
  }

  add(row: Row): void {
    this.count++;
    for (const accumulator of this.#accumulators) accumulator.add(row);
  }

  retract(row: Row): void {
    this.count--;
    for (const accumulator of this.#accumulators) accumulator.retract(row);
  }

  merge(other: Aggregates): void {
    this.count += other.count;
    for (const [i, accumulator] of this.#accumulators.entries()) accumulator.merge(at(other.#accumulators, i));
  }

  /** A new row: the given values, then the aggregates. */
  after(prefix: Row): Value[] {
    const row = new Array<Value>(prefix.length + this.#accumulators.length);
    let next = 0;
    for (; next < prefix.length; next++) row[next] = prefix[next] ?? null;
    for (const accumulator of this.#accumulators) row[next++] = accumulator.value();
    return row;
  }
}
