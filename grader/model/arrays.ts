/** The item at an index that the caller knows to be in range. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return item;
}

export function partition<T>(items: readonly T[], test: (item: T) => boolean): [T[], T[]] {
  const [yes, no]: [T[], T[]] = [[], []];
  for (const item of items) (test(item) ? yes : no).push(item);
  return [yes, no];
}

/** `[a, b, c, d]` as `[[a, b], [c, d]]`. */
export function inPairs<T>(items: readonly T[]): [T, T][] {
  return Array.from({ length: items.length >> 1 }, (_, index) => [at(items, 2 * index), at(items, 2 * index + 1)]);
}

/** The items under each of their keys. An empty key is none. */
export function indexBy<T>(items: readonly T[], keysOf: (item: T) => readonly string[]): Map<string, T[]> {
  const found = new Map<string, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!found.has(key) && key !== '') found.set(key, []);
      found.get(key)?.push(item);
    }
  }
  return found;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** For each key, its last item in the place of its first. */
export function distinctBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export function total<T>(items: Iterable<T>, sizeOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += sizeOf(item);
  return sum;
}
