import { type Data, type Key, keyOf, type Scalar } from './data.ts';
import type { Weight } from './state-size.ts';

/** A value, an element of a list or an entry of a map. */
export interface Entry extends Weight {
  readonly slot: Key;
  readonly value: Data;
  readonly expires: number;
}

/** The slot of a value, and of every element of a list. Neither is looked up by a key. */
export const NO_SLOT: Key = { id: null, data: null };

/** The guest starts the name of a state with its kind. */
export function isMapState(state: string): boolean {
  return state[0] === 'm';
}

export function slotOf(state: string, key: Data): Key {
  return isMapState(state) ? keyOf(key) : NO_SLOT;
}

/** What one state holds for one key, in the order in which it was first written. */
export class Entries {
  /** A value or a list. Lists are rewritten whole and often, which takes a Map several times as long. */
  #list: Entry[] = [];
  #map: Map<Scalar, Entry> | undefined;

  get size(): number {
    return this.#map?.size ?? this.#list.length;
  }

  all(): readonly Entry[] {
    return this.#map ? [...this.#map.values()] : this.#list;
  }

  get(slot: Key): Entry | undefined {
    return slot === NO_SLOT ? this.#list[0] : this.#map?.get(slot.id);
  }

  set(entry: Entry): void {
    if (entry.slot === NO_SLOT) this.#list[0] = entry;
    else {
      this.#map ??= new Map();
      this.#map.set(entry.slot.id, entry);
    }
  }

  append(entry: Entry): void {
    this.#list.push(entry);
  }

  delete(slot: Key): void {
    this.#map?.delete(slot.id);
  }

  /** Removes and returns those that have expired by now. */
  takeExpired(now: number): Entry[] {
    const expired = this.all().filter(({ expires }) => expires <= now);
    if (this.#map) for (const { slot } of expired) this.delete(slot);
    else this.#list = this.#list.filter(({ expires }) => expires > now);
    return expired;
  }
}
