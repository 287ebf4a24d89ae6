export interface Hashed {
  /** Java's `hashCode()` of the entry's key. */
  readonly hash: number;
}

/**
 * The order in which Flink reads a map of state, which is that of a Java HashMap. It is the order of a join's matches,
 * and so decides which sums an aggregate downstream passes through.
 */
export class HashOrder {
  #capacity = 16;

  /** Call it when an entry was added. The table never shrinks. */
  grewTo(size: number): void {
    if (size > this.#capacity * 0.75) this.#capacity *= 2;
  }

  /** Sorts, in place, entries that are in the order of their insertion. */
  sort<T extends Hashed>(entries: T[]): T[] {
    const mask = this.#capacity - 1;
    return entries.sort((a, b) => (spread(a.hash) & mask) - (spread(b.hash) & mask));
  }
}

function spread(hash: number): number {
  return hash ^ (hash >>> 16);
}

/** Java's `Long.hashCode`. */
export function timeHash(time: number): number {
  return time ^ Math.floor(time / 2 ** 32);
}
