import { at } from './arrays.ts';

/** Seeded, and built on 32-bit integer arithmetic alone, so that every platform draws the same. */
export class Random {
  #state = 0x811c9dc5;
  /** The cards that are left, by a deck's name and then its size. */
  readonly #decks = new Map<string, number[][]>();

  constructor(seed: string) {
    for (let i = 0; i < seed.length; i++) this.#state = Math.imul(this.#state ^ seed.charCodeAt(i), 0x01000193);
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.below(items.length));
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, place: this.below(2 ** 30) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  /**
   * The next card of a shuffled deck. Every card comes once before any comes again, so a boundary case turns up
   * on every seed, not only on most. With another number of cards it is another deck.
   */
  deal<T>(deck: string, cards: readonly T[]): T {
    return at(cards, this.#next(deck, cards.length));
  }

  /** True once in every `count` draws from a deck. */
  oneIn(deck: string, count: number): boolean {
    return this.#next(deck, count) === 0;
  }

  #next(name: string, size: number): number {
    let bySize = this.#decks.get(name);
    if (!bySize) {
      bySize = [];
      this.#decks.set(name, bySize);
    }
    bySize[size] ??= [];
    const left = bySize[size];
    if (left.length === 0) for (let card = 0; card < size; card++) left.push(card);
    return at(left.splice(this.below(left.length), 1), 0);
  }
}
