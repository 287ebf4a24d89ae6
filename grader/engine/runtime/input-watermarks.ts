import { at } from '../../model/arrays.ts';
import { NO_WATERMARK } from '../../model/table.ts';

/** Sent in place of a watermark by an input that has gone idle. Its next watermark makes it count again. */
export const IDLE: number = Number.NaN;

/** The watermarks of an operator's inputs, and the one that they make together. */
export class InputWatermarks {
  /** It never goes back. */
  combined: number = NO_WATERMARK;
  readonly #latest: number[];
  readonly #idle = new Set<number>();
  readonly #waitsForAll: boolean;

  /** A join waits for an input that comes back behind the others. A union does not, until that has caught up. */
  constructor(count: number, waitsForAll: boolean) {
    this.#latest = Array.from({ length: Math.max(count, 1) }, () => NO_WATERMARK);
    this.#waitsForAll = waitsForAll;
  }

  get allIdle(): boolean {
    return this.#idle.size === this.#latest.length;
  }

  /** The lowest of the inputs that count, or else the highest of all once none does. */
  note(watermark: number, input: number): void {
    if (Number.isNaN(watermark)) this.#idle.add(input);
    else {
      if (this.#idle.size > 0) this.#idle.delete(input);
      this.#latest[input] = watermark;
    }
    let lowest: number | undefined;
    for (let other = 0; other < this.#latest.length; other++) {
      const latest = at(this.#latest, other);
      const isIdle = this.#idle.size > 0 && this.#idle.has(other);
      const counts = !isIdle && (this.#waitsForAll || latest >= this.combined);
      if (counts && (lowest === undefined || latest < lowest)) lowest = latest;
    }
    this.combined = Math.max(this.combined, lowest ?? Math.max(...this.#latest));
  }
}
