import { type TimeOrdered, timeOrdered } from '../engine/runtime/sorted-list.ts';
import type { Allowances } from './allowances.ts';
import { ENTRY_BYTES } from './limits.ts';
import { extraSize } from './state-size.ts';

export interface Timer {
  readonly key: string;
  readonly time: number;
}

/** Event-time timers, one for each key and time. They fire in time order, and ties in the order of registration. */
export class Timers {
  readonly #queue: TimeOrdered<Timer> = timeOrdered();
  readonly #byId = new Map<string, Timer>();
  readonly #allowances: Allowances;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  get size(): number {
    return [...this.#queue].reduce((size, { key }) => size + 1 + extraSize(key), 0);
  }

  register(timer: Timer): void {
    if (this.#byId.has(idOf(timer))) return;
    this.#allowances.spend('timers');
    this.#allowances.spend('stateBytes', bytesOf(timer));
    this.#byId.set(idOf(timer), timer);
    this.#queue.add(timer);
  }

  delete(timer: Timer): void {
    const held = this.#byId.get(idOf(timer));
    if (!held) return;
    this.#allowances.spend('stateBytes', -bytesOf(held));
    this.#byId.delete(idOf(held));
    let index = this.#queue.countBelow(held.time);
    while (this.#queue.at(index) !== held) index++;
    this.#queue.removeAt(index);
  }

  /** Removes and returns the next timer that the watermark has reached. */
  takeDue(watermark: number): Timer | undefined {
    const next = this.#queue.at(0);
    if (!next || next.time > watermark) return undefined;
    this.delete(next);
    return next;
  }
}

function idOf({ key, time }: Timer): string {
  return `${time} ${key}`;
}

function bytesOf({ key }: Timer): number {
  return ENTRY_BYTES + 2 * key.length;
}
