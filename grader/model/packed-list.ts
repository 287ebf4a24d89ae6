import { bigintOf } from './bigint.ts';
import type { Value } from './values.ts';

const CHUNK_BITS = 12;
const CHUNK_SIZE = 1 << CHUNK_BITS;

const LARGEST = BigInt(Number.MAX_SAFE_INTEGER);
const bigint = new BigInt64Array(1);
const halves = new Int32Array(bigint.buffer);

/** Where `items` are numbers, each is what a value has above `low`. */
interface Chunk {
  readonly type: 'number' | 'bigint' | 'any';
  readonly low: number;
  readonly items: ArrayLike<Value>;
}

/**
 * A long list of values in little memory. A boxed number takes 24 bytes. Here whole numbers that lie close together, such
 * as ids, counts and times, take 1 to 4.
 */
export class PackedList {
  length = 0;
  readonly #chunks: Chunk[] = [];
  // The last chunk is open. It is in `#numbers` while its values are all numbers or all bigints, and else in `#values`.
  readonly #numbers = new Float64Array(CHUNK_SIZE);
  #values: Value[] = [];
  #type: Chunk['type'] = 'any';

  push(value: Value): void {
    const index = this.length++ & (CHUNK_SIZE - 1);
    if (index === 0) this.#open(value);
    if (typeof value === 'number' && this.#type === 'number') this.#numbers[index] = value;
    else if (typeof value === 'bigint' && this.#type === 'bigint' && value > -LARGEST && value < LARGEST) {
      // Several times as fast as Number(value).
      bigint[0] = value;
      this.#numbers[index] = (halves[1] as number) * 2 ** 32 + ((halves[0] as number) >>> 0);
    } else {
      if (this.#type !== 'any') this.#box(index);
      this.#values[index] = value;
    }
    if (index === CHUNK_SIZE - 1) this.#chunks.push(this.#close());
  }

  /** The index must be in range. */
  at(index: number): Value {
    const chunk = this.#chunks[index >> CHUNK_BITS];
    const offset = index & (CHUNK_SIZE - 1);
    if (!chunk) return this.#openAt(offset);
    const item = chunk.items[offset] ?? null;
    if (chunk.type === 'any') return item;
    const number = chunk.low === 0 ? (item as number) : chunk.low + (item as number);
    return chunk.type === 'bigint' ? bigintOf(number) : number;
  }

  #open(first: Value): void {
    this.#type = typeof first === 'number' ? 'number' : typeof first === 'bigint' ? 'bigint' : 'any';
    if (this.#type === 'any') this.#values = new Array(CHUNK_SIZE);
  }

  #openAt(offset: number): Value {
    if (this.#type === 'any') return this.#values[offset] ?? null;
    const number = this.#numbers[offset] as number;
    return this.#type === 'bigint' ? bigintOf(number) : number;
  }

  #box(count: number): void {
    this.#values = Array.from({ length: count }, (_, offset) => this.#openAt(offset));
    this.#type = 'any';
  }

  #close(): Chunk {
    const [type, numbers] = [this.#type, this.#numbers];
    if (type === 'any') return { type, low: 0, items: this.#values };
    let low = Number.POSITIVE_INFINITY;
    let high = Number.NEGATIVE_INFINITY;
    for (let index = 0; index < CHUNK_SIZE; index++) {
      const number = numbers[index] as number;
      // No offset gives a fraction, a NaN or a negative zero.
      if (Math.floor(number) !== number || (number === 0 && 1 / number < 0))
        return { type, low: 0, items: numbers.slice() };
      if (number < low) low = number;
      if (number > high) high = number;
    }
    const range = high - low;
    if (!(range < 2 ** 32)) return { type, low: 0, items: numbers.slice() };
    for (let index = 0; index < CHUNK_SIZE; index++) numbers[index] = (numbers[index] as number) - low;
    return {
      type,
      low,
      items: new (range < 2 ** 8 ? Uint8Array : range < 2 ** 16 ? Uint16Array : Uint32Array)(numbers),
    };
  }
}

/** Rows of one width, with a list for each column. */
export class PackedRows {
  length = 0;
  readonly #columns: PackedList[] = [];

  push(row: readonly Value[]): void {
    if (this.length++ === 0) this.#columns.push(...row.map(() => new PackedList()));
    for (let column = 0; column < row.length; column++) (this.#columns[column] as PackedList).push(row[column] ?? null);
  }

  at(index: number): Value[] {
    const row = new Array<Value>(this.#columns.length);
    for (let column = 0; column < row.length; column++) row[column] = (this.#columns[column] as PackedList).at(index);
    return row;
  }
}
