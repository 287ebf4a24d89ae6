import { type TimeOrdered, timeOrdered } from '../engine/runtime/sorted-list.ts';
import type { Allowances } from './allowances.ts';
import type { Key, Scalar } from './data.ts';
import { ENTRY_BYTES } from './limits.ts';
import { extraSize, scalarBytes } from './state-size.ts';

export interface Timer {
  readonly key: Key;
  readonly time: number;
}

/** The keys that have a timer for one time. It is never empty. */
interface Moment {
  readonly time: number;
  readonly keys: Map<Scalar, Key>;
  /** Goes on from the last key that fired, and sees those added since. */
  unfired?: Iterator<Key>;
}

/** The timers of one clock, one for each key and time. They fire in time order, and ties in the order of registration. */
export class Timers {
  count = 0;
  /** As the state check counts them: a long key adds to it. */
  size = 0;
  readonly #queue: TimeOrdered<Moment> = timeOrdered();
  readonly #allowances: Allowances;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  register(key: Key, time: number): void {
    let moment = this.#queue.find(time);
    if (moment?.keys.has(key.id)) return;
    this.#allowances.timers.spend(1);
    this.#charge(key, 1);
    if (!moment) {
      moment = { time, keys: new Map() };
      this.#queue.add(moment);
    }
    moment.keys.set(key.id, key);
  }

  delete(key: Key, time: number): void {
    const moment = this.#queue.find(time);
    if (!moment?.keys.delete(key.id)) return;
    this.#charge(key, -1);
    if (moment.keys.size === 0) this.#queue.removeAt(this.#queue.countBelow(time));
  }

  /** Removes and returns the next timer at or before this time. */
  takeDue(now: number): Timer | undefined {
    const moment = this.#queue.at(0);
    if (!moment || moment.time > now) return undefined;
    moment.unfired ??= moment.keys.values();
    const key: Key = moment.unfired.next().value;
    this.delete(key, moment.time);
    return { key, time: moment.time };
  }

  /** The earliest first. */
  *[Symbol.iterator](): Iterator<Timer> {
    for (const { time, keys } of this.#queue) for (const key of keys.values()) yield { key, time };
  }

  #charge({ id }: Key, sign: 1 | -1): void {
    this.count += sign;
    this.size += sign * (1 + extraSize(id));
    this.#allowances.stateBytes.spend(sign * (ENTRY_BYTES + 2 * scalarBytes(id)));
  }
}
