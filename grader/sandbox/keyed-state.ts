import { parseDuration } from '../model/time.ts';
import type { Allowances } from './allowances.ts';
import { ENTRY_BYTES } from './limits.ts';
import { Misuse, type StateRequest } from './protocol.ts';
import { extraSize, sizeOf } from './state-size.ts';

interface Entry {
  readonly value: string;
  readonly expires: number;
}

/** One state of one key. */
interface Cell {
  readonly state: string;
  readonly key: string;
  /** A list numbers its slots. */
  readonly slots: Map<string | number, Entry>;
}

/** An operator's managed state, held as text: every read and write is a copy, and a restart leaves it as it is. */
export class KeyedState {
  readonly #cells = new Map<string, Cell>();
  readonly #allowances: Allowances;
  #added = 0;

  constructor(allowances: Allowances) {
    this.#allowances = allowances;
  }

  answer(request: StateRequest, key: string, now: number): string | undefined {
    const id = `${request[1]}\n${key}`;
    const cell = this.#cells.get(id) ?? { state: request[1], key, slots: new Map() };
    const reply = this.#apply(request, cell, now);
    if (cell.slots.size > 0) this.#cells.set(id, cell);
    else this.#cells.delete(id);
    return reply;
  }

  /** The live values under each state's name, summed over the keys. */
  sizes(now: number): Record<string, number> {
    const sizes: Record<string, number> = {};
    for (const cell of this.#cells.values()) {
      const live = this.#live(cell, now);
      if (live.length === 0) continue;
      let size = extraSize(cell.key) + extraSize(cell.state);
      for (const [slot, { value }] of live) size += sizeOf(value) + extraSize(String(slot));
      sizes[cell.state] = (sizes[cell.state] ?? 0) + size;
    }
    return sizes;
  }

  #apply(request: StateRequest, cell: Cell, now: number): string | undefined {
    switch (request[0]) {
      case 'get': {
        const entry = cell.slots.get(request[2]);
        return entry && entry.expires > now ? entry.value : undefined;
      }
      case 'values':
        return `[${this.#live(cell, now).map(([, { value }]) => value)}]`;
      case 'entries':
        return `[${this.#live(cell, now).map(([slot, { value }]) => `${slot},${value}`)}]`;
      case 'put': {
        // An expired entry must not keep its place in the order.
        if ((cell.slots.get(request[2])?.expires ?? Infinity) <= now) this.#write(cell, request[2], undefined);
        return this.#write(cell, request[2], { value: request[3], expires: now + readTtl(request[4]) });
      }
      case 'add':
        return this.#write(cell, this.#added++, { value: request[2], expires: now + readTtl(request[3]) });
      case 'replace': {
        const [, state, ttl, ...values] = request;
        const expires = now + readTtl(ttl);
        this.#apply(['clear', state], cell, now);
        for (const value of values) this.#write(cell, this.#added++, { value, expires });
        return undefined;
      }
      case 'remove':
        return this.#write(cell, request[2], undefined);
      case 'clear':
        for (const slot of cell.slots.keys()) this.#write(cell, slot, undefined);
        return undefined;
    }
  }

  #live(cell: Cell, now: number): [string | number, Entry][] {
    for (const [slot, { expires }] of cell.slots) if (expires <= now) this.#write(cell, slot, undefined);
    return [...cell.slots];
  }

  #write(cell: Cell, slot: string | number, entry: Entry | undefined): undefined {
    const overhead = ENTRY_BYTES + cell.state.length + cell.key.length + (typeof slot === 'string' ? slot.length : 0);
    const bytes = (held: Entry | undefined): number => (held ? overhead + held.value.length : 0);
    this.#allowances.spend('stateBytes', bytes(entry) - bytes(cell.slots.get(slot)));
    if (entry) cell.slots.set(slot, entry);
    else cell.slots.delete(slot);
  }
}

function readTtl(json: string): number {
  if (json === '') return Infinity;
  const ttl = parseDuration(JSON.parse(json));
  if (!ttl) throw new Misuse(`a state's ttl is a duration above zero, such as '30s', '10min' or '1h', and not ${json}`);
  return ttl;
}
