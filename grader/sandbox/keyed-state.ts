import type { Allowances } from './allowances.ts';
import type { Data, Key, Scalar } from './data.ts';
import { Entries, type Entry, NO_SLOT } from './entries.ts';
import { ENTRY_BYTES } from './limits.ts';
import { addWeight, extraSize, scalarBytes } from './state-size.ts';

/** One state of one key. */
export interface Cell {
  readonly state: State;
  readonly key: Key;
  readonly entries: Entries;
  /** None of its entries expires before this. */
  expires: number;
}

interface State {
  /** Such as `list state "orders"`. */
  readonly name: string;
  readonly cells: Map<Scalar, Cell>;
  size: number;
}

type ReadonlyEntries = Pick<Entries, 'size' | 'all' | 'get'>;

const NO_ENTRIES = new Entries();

/** An operator's managed state. It holds copies, so a restart leaves it as it is. Nothing in it is empty or expired. */
export class KeyedState {
  readonly #states = new Map<string, State>();
  readonly #expiring = new Set<Cell>();
  readonly #allowances: Allowances;
  #nextExpiry = Number.POSITIVE_INFINITY;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  entries(state: string, key: Key): ReadonlyEntries {
    return this.#find(state, key)?.entries ?? NO_ENTRIES;
  }

  put(state: string, key: Key, slot: Key, value: Data, expires: number): void {
    const cell = this.#open(state, key);
    const old = cell.entries.get(slot);
    if (old) this.#count(cell, old, -1);
    cell.entries.set(this.#admit(cell, slot, value, expires));
  }

  append(state: string, key: Key, values: readonly Data[], expires: number): void {
    if (values.length === 0) return;
    const cell = this.#open(state, key);
    for (const value of values) cell.entries.append(this.#admit(cell, NO_SLOT, value, expires));
  }

  remove(state: string, key: Key, slot: Key): void {
    const cell = this.#find(state, key);
    const entry = cell?.entries.get(slot);
    if (!cell || !entry) return;
    this.#count(cell, entry, -1);
    cell.entries.delete(slot);
    if (cell.entries.size === 0) this.#close(cell);
  }

  clear(state: string, key: Key): void {
    const cell = this.#find(state, key);
    if (!cell) return;
    for (const entry of cell.entries.all()) this.#count(cell, entry, -1);
    this.#close(cell);
  }

  /** Removes what has expired by now, and gives the number of cells that it had to look at. */
  expire(now: number, evicted?: (cell: Cell, entry: Entry) => void): number {
    if (now < this.#nextExpiry) return 0;
    const looked = this.#expiring.size;
    this.#nextExpiry = Number.POSITIVE_INFINITY;
    for (const cell of this.#expiring) {
      if (cell.expires <= now) {
        for (const entry of cell.entries.takeExpired(now)) {
          evicted?.(cell, entry);
          this.#count(cell, entry, -1);
        }
        cell.expires = cell.entries
          .all()
          .reduce((first, { expires }) => Math.min(first, expires), Number.POSITIVE_INFINITY);
        if (cell.entries.size === 0) this.#close(cell);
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
      cell = { state, key, entries: new Entries(), expires: Number.POSITIVE_INFINITY };
      state.cells.set(key.id, cell);
      state.size += extraSize(key.id) + extraSize(name);
    }
    return cell;
  }

  #close(cell: Cell): void {
    const { state, key } = cell;
    state.cells.delete(key.id);
    state.size -= extraSize(key.id) + extraSize(state.name);
    if (this.#expiring.size > 0) this.#expiring.delete(cell);
    if (state.cells.size === 0) this.#states.delete(state.name);
  }

  /** A new entry, which is counted and will expire. */
  #admit(cell: Cell, slot: Key, value: Data, expires: number): Entry {
    const bytes = ENTRY_BYTES + cell.state.name.length + scalarBytes(cell.key.id) + scalarBytes(slot.id);
    const entry = { slot, value, expires, size: extraSize(slot.id), bytes };
    addWeight(value, entry);
    this.#count(cell, entry, 1);
    if (expires >= cell.expires) return entry;
    cell.expires = expires;
    this.#expiring.add(cell);
    this.#nextExpiry = Math.min(this.#nextExpiry, expires);
    return entry;
  }

  #count({ state }: Cell, { size, bytes }: Entry, sign: 1 | -1): void {
    state.size += sign * size;
    this.#allowances.stateBytes.spend(sign * bytes);
  }
}
