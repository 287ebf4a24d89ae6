import type { Allowances } from './allowances.ts';
import type { Data, Key, Scalar } from './data.ts';
import { ENTRY_BYTES } from './limits.ts';
import { bytesOf, extraSize, sizeOf } from './state-size.ts';

/** A value, an element of a list or an entry of a map. */
export interface Entry {
  readonly slot: Key;
  readonly value: Data;
  readonly expires: number;
  readonly size: number;
  readonly bytes: number;
}

/** One state of one key. */
export interface Cell {
  readonly state: State;
  readonly key: Key;
  readonly entries: Map<Scalar, Entry>;
  /** None of its entries expires before this. */
  expires: number;
}

interface State {
  /** Such as `list state "orders"`. */
  readonly name: string;
  readonly cells: Map<Scalar, Cell>;
  size: number;
}

const NO_ENTRIES: ReadonlyMap<Scalar, Entry> = new Map();

/** An operator's managed state. It holds copies, so a restart leaves it as it is. Nothing in it is empty or expired. */
export class KeyedState {
  readonly #states = new Map<string, State>();
  readonly #expiring = new Set<Cell>();
  readonly #allowances: Allowances;
  #nextExpiry = Number.POSITIVE_INFINITY;
  #added = 0;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  /** By the ids of their slots, in the order in which those were first written. */
  entries(state: string, key: Key): ReadonlyMap<Scalar, Entry> {
    return this.#find(state, key)?.entries ?? NO_ENTRIES;
  }

  put(state: string, key: Key, slot: Key, value: Data, expires: number): void {
    this.#put(this.#open(state, key), slot, value, expires);
  }

  append(state: string, key: Key, values: readonly Data[], expires: number): void {
    if (values.length === 0) return;
    const cell = this.#open(state, key);
    for (const value of values) this.#put(cell, { id: this.#added++, data: undefined }, value, expires);
  }

  remove(state: string, key: Key, slot: Key): void {
    const cell = this.#find(state, key);
    const entry = cell?.entries.get(slot.id);
    if (cell && entry) this.#remove(cell, entry);
  }

  clear(state: string, key: Key): void {
    const cell = this.#find(state, key);
    if (!cell) return;
    for (const entry of cell.entries.values()) this.#count(cell, entry, -1);
    this.#close(cell);
  }

  /** Removes what has expired by now, and gives the number of cells that it had to look at. */
  expire(now: number, evicted?: (cell: Cell, entry: Entry) => void): number {
    if (now < this.#nextExpiry) return 0;
    const looked = this.#expiring.size;
    this.#nextExpiry = Number.POSITIVE_INFINITY;
    for (const cell of this.#expiring) {
      if (cell.expires <= now) {
        cell.expires = Number.POSITIVE_INFINITY;
        for (const entry of cell.entries.values()) {
          if (entry.expires > now) cell.expires = Math.min(cell.expires, entry.expires);
          else {
            evicted?.(cell, entry);
            this.#remove(cell, entry);
          }
        }
      }
      this.#nextExpiry = Math.min(this.#nextExpiry, cell.expires);
    }
    return looked;
  }

  /** The values under each state's name, summed over the keys. */
  sizes(): Record<string, number> {
    const sizes: Record<string, number> = {};
    for (const { name, size } of this.#states.values()) sizes[name] = size;
    return sizes;
  }

  *cells(): Iterable<Cell> {
    for (const { cells } of this.#states.values()) yield* cells.values();
  }

  #find(state: string, key: Key): Cell | undefined {
    return this.#states.get(state)?.cells.get(key.id);
  }

  #open(name: string, key: Key): Cell {
    let state = this.#states.get(name);
    if (!state) {
      state = { name, cells: new Map(), size: 0 };
      this.#states.set(name, state);
    }
    let cell = state.cells.get(key.id);
    if (!cell) {
      cell = { state, key, entries: new Map(), expires: Number.POSITIVE_INFINITY };
      state.cells.set(key.id, cell);
      state.size += extraSize(key.id) + extraSize(name);
    }
    return cell;
  }

  #close(cell: Cell): void {
    const { state, key } = cell;
    state.cells.delete(key.id);
    state.size -= extraSize(key.id) + extraSize(state.name);
    this.#expiring.delete(cell);
    if (state.cells.size === 0) this.#states.delete(state.name);
  }

  #put(cell: Cell, slot: Key, value: Data, expires: number): void {
    const bytes = ENTRY_BYTES + cell.state.name.length + bytesOf(cell.key.id) + bytesOf(slot.id) + bytesOf(value);
    const entry = { slot, value, expires, size: sizeOf(value) + extraSize(slot.id), bytes };
    const old = cell.entries.get(slot.id);
    if (old) this.#count(cell, old, -1);
    cell.entries.set(slot.id, entry);
    this.#count(cell, entry, 1);
    if (expires >= cell.expires) return;
    cell.expires = expires;
    this.#expiring.add(cell);
    this.#nextExpiry = Math.min(this.#nextExpiry, expires);
  }

  #remove(cell: Cell, entry: Entry): void {
    this.#count(cell, entry, -1);
    cell.entries.delete(entry.slot.id);
    if (cell.entries.size === 0) this.#close(cell);
  }

  #count({ state }: Cell, { size, bytes }: Entry, sign: 1 | -1): void {
    state.size += sign * size;
    this.#allowances.stateBytes.spend(sign * bytes);
  }
}
