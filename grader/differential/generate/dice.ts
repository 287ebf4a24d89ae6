import { at } from '../../model/arrays.ts';
import { Random } from '../../model/random.ts';

export class Dice extends Random {
  readonly #plain: boolean;

  /** Plain dice turn down every extra, which is how a query is shrunk. */
  constructor(seed: string, plain: boolean = false) {
    super(seed);
    this.#plain = plain;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  /** Whether to add something that the query could do without. */
  extra(percent: number): boolean {
    return this.chance(percent) && !this.#plain;
  }

  /** Runs one of several ways to write something. */
  either<T>(...ways: readonly (() => T)[]): T {
    return this.pick(ways)();
  }

  any<T>(items: readonly T[]): T | undefined {
    return items.length > 0 ? this.pick(items) : undefined;
  }

  /** From one up to `most` different items, or none of none. */
  some<T>(items: readonly T[], most: number): T[] {
    const [left, chosen] = [[...items], [] as T[]];
    while (left.length > 0 && chosen.length < most && (chosen.length === 0 || this.extra(60))) {
      chosen.push(at(left.splice(this.below(left.length), 1), 0));
    }
    return chosen;
  }
}
