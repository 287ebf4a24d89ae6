import type { Key } from './rows.ts';
import { type Timer, TimerQueue } from './timers.ts';
import type { VirtualClock } from './virtual-clock.ts';

/** Flink's state TTL: an entry expires exactly `ttl` after it was last written. A `ttl` of 0 is for ever. */
export class Expiry<T> {
  readonly #clock: VirtualClock;
  readonly #ttl: number;
  readonly #timers = new Map<T, Timer<T>>();
  readonly #queue: TimerQueue<T>;

  constructor(clock: VirtualClock, ttl: number, expire: (entry: T) => void) {
    this.#clock = clock;
    this.#ttl = ttl;
    this.#queue = new TimerQueue((entry) => {
      this.#timers.delete(entry);
      expire(entry);
    });
    if (ttl > 0) clock.onMove(() => this.#queue.fireUntil(clock.now));
    clock.noteTtl(ttl);
  }

  timeOf(entry: T): number | undefined {
    return this.#timers.get(entry)?.time;
  }

  written(entry: T): void {
    if (this.#ttl === 0) return;
    const time = this.#clock.now + this.#ttl;
    const timer = this.#timers.get(entry);
    if (timer?.time === time) return;
    if (timer) this.#queue.remove(timer);
    this.#timers.set(entry, this.#queue.add(time, entry));
  }

  removed(entry: T): void {
    const timer = this.#ttl === 0 ? undefined : this.#timers.get(entry);
    if (!timer) return;
    this.#queue.remove(timer);
    this.#timers.delete(entry);
  }
}

/** One value for each key, under a TTL. Reading a value does not prolong it. */
export class KeyedState<V> {
  readonly #values = new Map<Key, V>();
  readonly #expiry: Expiry<Key>;

  constructor(clock: VirtualClock, ttl: number) {
    this.#expiry = new Expiry(clock, ttl, (key) => this.#values.delete(key));
  }

  get size(): number {
    return this.#values.size;
  }

  get(key: Key): V | undefined {
    return this.#values.get(key);
  }

  set(key: Key, value: V): void {
    this.#values.set(key, value);
    this.#expiry.written(key);
  }

  /** Says that the key's value was changed in place. */
  written(key: Key): void {
    this.#expiry.written(key);
  }

  delete(key: Key): void {
    this.#values.delete(key);
    this.#expiry.removed(key);
  }

  values(): Iterable<V> {
    return this.#values.values();
  }

  *entries(): Iterable<{ key: Key; value: V; expires: number | undefined }> {
    for (const [key, value] of this.#values) yield { key, value, expires: this.#expiry.timeOf(key) };
  }
}

/**
 * Flink's older clean-up, in the temporal join and in OVER. A key is cleared whole, after it has been idle for between
 * one and one and a half times the TTL: its timer is only moved once less than the TTL is left on it.
 */
export class IdleCleanup {
  readonly #clock: VirtualClock;
  readonly #ttl: number;
  readonly #timers = new Map<Key, Timer<Key>>();
  readonly #queue: TimerQueue<Key> | undefined;

  constructor(clock: VirtualClock, ttl: number, clear: (key: Key) => void) {
    this.#clock = clock;
    this.#ttl = ttl;
    const fire = (key: Key): void => {
      this.#timers.delete(key);
      clear(key);
    };
    this.#queue = ttl > 1 ? clock.timers(fire) : undefined;
    clock.noteTtl(ttl);
  }

  timeOf(key: Key): number | undefined {
    return this.#timers.get(key)?.time;
  }

  used(key: Key): void {
    if (!this.#queue) return;
    const timer = this.#timers.get(key);
    if (timer && timer.time >= this.#clock.now + this.#ttl) return;
    if (timer) this.#queue.remove(timer);
    this.#timers.set(key, this.#queue.add(this.#clock.now + Math.floor(this.#ttl * 1.5), key));
  }

  removed(key: Key): void {
    const timer = this.#queue && this.#timers.get(key);
    if (!timer) return;
    this.#queue?.remove(timer);
    this.#timers.delete(key);
  }
}
