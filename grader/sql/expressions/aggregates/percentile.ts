import { at } from '../../../model/arrays.ts';
import { arrayOf, type DataType, DOUBLE, isNumeric, partType } from '../../../model/types.ts';
import type { Row, Value } from '../../../model/values.ts';
import type { Expr } from '../expr.ts';
import { runtimeError } from '../failures.ts';
import { converter } from '../values/convert.ts';
import type { Accumulator, Reader } from './accumulator.ts';

/** One share of the rows, or an array of them. None may be NULL, and a constant lies between 0 and 1. */
export function isShare(expr: Expr): boolean {
  const type = expr.type.kind === 'ARRAY' ? partType(expr.type) : expr.type;
  if (!isNumeric(type) || type.nullable || expr.type.nullable) return false;
  return expr.kind !== 'literal' || isInRange(Number(converter(type, DOUBLE)(expr.value)));
}

export function percentileType(share: DataType): DataType {
  return share.kind === 'ARRAY' ? arrayOf(DOUBLE) : DOUBLE;
}

function isInRange(share: number): boolean {
  return share >= 0 && share <= 1;
}

export interface PercentileReaders {
  /** As a DOUBLE. */
  readonly value: Reader;
  /** As a DOUBLE, or an array of them. */
  readonly share: Reader;
  /** How many times the row counts. */
  readonly frequency: Reader;
}

/** The exact percentile, between the two nearest values. It counts each distinct value, in order. */
export class Percentile implements Accumulator {
  readonly #read: PercentileReaders;
  readonly #counts: { readonly value: number; count: number }[] = [];
  #share: Value = null;

  constructor(read: PercentileReaders) {
    this.#read = read;
  }

  get size(): number {
    return this.#counts.length;
  }

  add(row: Row): void {
    this.#take(row, 1);
  }

  retract(row: Row): void {
    this.#take(row, -1);
  }

  merge(other: this): void {
    this.#share ??= other.#share;
    for (const { value, count } of other.#counts) this.#change(value, count);
  }

  value(): Value {
    const total = this.#counts.reduce((sum, { count }) => sum + Math.max(count, 0), 0);
    if (total === 0) return null;
    const atShare = (share: Value): number => this.#interpolate(Number(share), total);
    return Array.isArray(this.#share) ? this.#share.map(atShare) : atShare(this.#share);
  }

  #take(row: Row, sign: number): void {
    const [value, frequency] = [this.#read.value(row), Number(this.#read.frequency(row))];
    if (value === null || frequency <= 0) return;
    this.#share ??= this.#read.share(row);
    this.#change(Number(value), sign * frequency);
  }

  #change(value: number, by: number): void {
    const index = this.#counts.findLastIndex((entry) => entry.value <= value);
    const entry = this.#counts[index];
    if (!entry || entry.value !== value) this.#counts.splice(index + 1, 0, { value, count: by });
    else if (entry.count + by === 0) this.#counts.splice(index, 1);
    else entry.count += by;
  }

  #interpolate(share: number, total: number): number {
    if (!isInRange(share)) throw runtimeError(`PERCENTILE is asked for ${share}`, 'Give it a share from 0 to 1.');
    const position = share * (total - 1) + 1;
    const [lower, upper] = [Math.floor(position), Math.ceil(position)];
    const [below, above] = [this.#nth(lower), this.#nth(upper)];
    return below === above ? below : (upper - position) * below + (position - lower) * above;
  }

  /** Counting from 1. */
  #nth(position: number): number {
    let [index, seen] = [0, 0];
    for (; seen < position; index++) seen += Math.max(at(this.#counts, index).count, 0);
    return at(this.#counts, index - 1).value;
  }
}
