import { at } from '../model/arrays.ts';
import type { Budget } from './budget.ts';
import { ENTRY_BYTES } from './limits.ts';
import { extraSize } from './state-size.ts';

export interface Timer {
  readonly key: string;
  readonly time: number;
}

/** Event-time timers, one for each key and time. They fire in time order, and ties in the order of registration. */
export class Timers {
  /** The next to fire is last. */
  readonly #queue: Timer[] = [];
  readonly #byId = new Map<string, Timer>();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  get size(): number {
    return this.#queue.reduce((size, { key }) => size + 1 + extraSize(key), 0);
  }

  register(timer: Timer): void {
    if (this.#byId.has(idOf(timer))) return;
    this.#budget.spend('timers');
    this.#budget.spend('stateBytes', bytesOf(timer));
    this.#byId.set(idOf(timer), timer);
    this.#queue.splice(this.#firstAtOrBefore(timer.time), 0, timer);
  }

  delete(timer: Timer): void {
    const held = this.#byId.get(idOf(timer));
    if (!held) return;
    this.#budget.spend('stateBytes', -bytesOf(held));
    this.#byId.delete(idOf(held));
    const index = this.#queue.at(-1) === held ? -1 : this.#queue.indexOf(held, this.#firstAtOrBefore(held.time));
    this.#queue.splice(index, 1);
  }

  /** Removes and returns the next timer that the watermark has reached. */
  takeDue(watermark: number): Timer | undefined {
    const next = this.#queue.at(-1);
    if (!next || next.time > watermark) return undefined;
    this.delete(next);
    return next;
  }

  #firstAtOrBefore(time: number): number {
    let [low, high] = [0, this.#queue.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (at(this.#queue, middle).time > time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function idOf({ key, time }: Timer): string {
  return `${time} ${key}`;
}

function bytesOf({ key }: Timer): number {
  return ENTRY_BYTES + 2 * key.length;
}
