import { at } from '../../model/arrays.ts';

/** Items are kept in chunks of at most this many, so that a change never moves a whole long list. */
const CHUNK_SIZE = 1024;

/** Items in the order of their keys. Those that tie stay in the order in which they were added. */
export class SortedList<T, K> {
  readonly #keyOf: (item: T) => K;
  readonly #compare: (a: K, b: K) => number;
  /** None is empty, unless it is the only one. */
  readonly #chunks: T[][] = [[]];
  #size = 0;

  constructor(keyOf: (item: T) => K, compare: (a: K, b: K) => number) {
    this.#keyOf = keyOf;
    this.#compare = compare;
  }

  get size(): number {
    return this.#size;
  }

  at(index: number): T | undefined {
    if (index < 0 || index >= this.#size) return undefined;
    if (this.#chunks.length === 1) return this.#chunks[0]?.[index];
    let offset = index;
    for (const chunk of this.#chunks) {
      if (offset < chunk.length) return chunk[offset];
      offset -= chunk.length;
    }
    return undefined;
  }

  /** How many items come before the key. */
  countBelow(key: K): number {
    return this.#count(key, false);
  }

  /** How many items come before the key or tie with it. */
  countUpTo(key: K): number {
    return this.#count(key, true);
  }

  /** The first item that ties with the key. */
  find(key: K): T | undefined {
    const item = this.at(this.countBelow(key));
    return item !== undefined && this.#compare(this.#keyOf(item), key) === 0 ? item : undefined;
  }

  /** Returns the item's index. */
  add(item: T): number {
    const key = this.#keyOf(item);
    const position = this.#chunkFor(key, true);
    const chunk = at(this.#chunks, position);
    const offset = this.#countIn(chunk, key, true);
    if (offset === chunk.length) chunk.push(item);
    else chunk.splice(offset, 0, item);
    if (chunk.length > CHUNK_SIZE) this.#chunks.splice(position + 1, 0, chunk.splice(CHUNK_SIZE / 2));
    this.#size++;
    return this.#startOf(position) + offset;
  }

  /** The index must be in range. */
  removeAt(index: number): T {
    let position = 0;
    let offset = index;
    while (offset >= at(this.#chunks, position).length) offset -= at(this.#chunks, position++).length;
    const chunk = at(this.#chunks, position);
    const item = at(chunk, offset);
    if (offset === chunk.length - 1) chunk.pop();
    else if (offset === 0) chunk.shift();
    else chunk.splice(offset, 1);
    if (chunk.length === 0 && this.#chunks.length > 1) this.#chunks.splice(position, 1);
    this.#size--;
    return item;
  }

  /** Removes and returns the first item, if it comes before the key or ties with it. */
  shiftUpTo(key: K): T | undefined {
    const first = this.#chunks[0]?.[0];
    return first !== undefined && this.#precedes(first, key, true) ? this.removeAt(0) : undefined;
  }

  *[Symbol.iterator](): Iterator<T> {
    for (const chunk of this.#chunks) yield* chunk;
  }

  #count(key: K, withTies: boolean): number {
    const position = this.#chunkFor(key, withTies);
    return this.#startOf(position) + this.#countIn(at(this.#chunks, position), key, withTies);
  }

  #startOf(position: number): number {
    let start = 0;
    for (let i = 0; i < position; i++) start += at(this.#chunks, i).length;
    return start;
  }

  /** The last chunk whose first item precedes the key, or else the first chunk. */
  #chunkFor(key: K, withTies: boolean): number {
    let low = 0;
    let high = this.#chunks.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#precedes(at(at(this.#chunks, middle), 0), key, withTies)) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #countIn(chunk: readonly T[], key: K, withTies: boolean): number {
    let low = 0;
    let high = chunk.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#precedes(at(chunk, middle), key, withTies)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #precedes(item: T, key: K, withTies: boolean): boolean {
    const sign = this.#compare(this.#keyOf(item), key);
    return withTies ? sign <= 0 : sign < 0;
  }
}

interface Timed {
  readonly time: number;
}

export type TimeOrdered<T extends Timed> = SortedList<T, number>;

const timeOf = ({ time }: Timed): number => time;
const compareTimes = (a: number, b: number): number => (a < b ? -1 : a > b ? 1 : 0);

export function timeOrdered<T extends Timed>(): TimeOrdered<T> {
  return new SortedList<T, number>(timeOf, compareTimes);
}
