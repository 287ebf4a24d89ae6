import { bigintOf } from '../../../model/bigint.ts';
import { fitsPrecision } from '../../../model/decimal.ts';
import type { DataType } from '../../../model/types.ts';
import type { Row, Value } from '../../../model/values.ts';
import { narrower } from '../values/numbers.ts';
import type { Accumulator, Reader } from './accumulator.ts';

export class Count implements Accumulator {
  readonly size = 0;
  readonly #counts: (row: Row) => boolean;
  #count = 0;

  constructor(counts: (row: Row) => boolean) {
    this.#counts = counts;
  }

  add(row: Row): void {
    if (this.#counts(row)) this.#count++;
  }

  retract(row: Row): void {
    if (this.#counts(row)) this.#count--;
  }

  merge(other: this): void {
    this.#count += other.#count;
  }

  value(): Value {
    return bigintOf(this.#count);
  }
}

type Amount = number | bigint;

/** How one kind of sum is kept. */
export interface Summation {
  readonly read: Reader;
  /** NULL where a decimal overflows. */
  plus(a: Amount, b: Amount): Amount | null;
  /** The aggregate's value, from the sum and the number of its terms. */
  finish(sum: Amount | null, count: number): Value;
}

/** Addition in a type: integers wrap around. */
export function addition({ kind, precision }: DataType): Summation['plus'] {
  if (kind === 'BIGINT') return (a, b) => BigInt.asIntN(64, BigInt(a) + BigInt(b));
  if (kind === 'DECIMAL') {
    return (a, b) => {
      const sum = (a as bigint) + (b as bigint);
      return fitsPrecision(sum, precision) ? sum : null;
    };
  }
  const narrow = narrower(kind);
  return (a, b) => narrow((a as number) + (b as number));
}

/** SUM, SUM0 and AVG. */
export class Sum implements Accumulator {
  readonly size = 0;
  readonly #summation: Summation;
  #sum: Amount | null = null;
  #count = 0;

  constructor(summation: Summation) {
    this.#summation = summation;
  }

  add(row: Row): void {
    const amount = this.#summation.read(row) as Amount | null;
    if (amount !== null) this.#include(amount, 1);
  }

  retract(row: Row): void {
    const amount = this.#summation.read(row) as Amount | null;
    if (amount !== null) this.#include(-amount, -1);
  }

  merge(other: this): void {
    if (other.#sum !== null) this.#include(other.#sum, other.#count);
  }

  value(): Value {
    return this.#summation.finish(this.#sum, this.#count);
  }

  #include(amount: Amount, count: number): void {
    this.#sum = this.#sum === null ? amount : this.#summation.plus(this.#sum, amount);
    this.#count += count;
  }
}
