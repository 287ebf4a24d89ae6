// All that an operator did in one replay, for the diagnoses to read.
import type { Trace } from '../model/trace.ts';
import type { TimeDomain } from './api.ts';
import { type Data, type Key, keyOf } from './data.ts';
import type { Entry } from './entries.ts';
import { type Cause, OperatorHost } from './host.ts';

export interface Journal {
  readonly calls: readonly Call[];
  readonly trace: Trace;
}

/** One call of `processElement` or `onTimer`. */
export interface Call extends Cause {
  key: Key | undefined;
  readonly clock: number;
  readonly watermark: number;
  readonly acts: Act[];
}

/** A value in state, and the call that wrote it. */
export interface Held {
  readonly value: Data;
  readonly expires: number;
  readonly writer: Call;
}

interface Placed {
  /** QuickJS's stack at the time. */
  readonly stack: string;
}

/** `copy` is what the operator got, and `changedTo` what it had made of that by the end of the call. */
export type Read = Placed & { did: 'read'; state: string; found: readonly Held[]; copy: Data; changedTo?: Data };

export type Act =
  | Read
  | (Placed & { did: 'write'; state: string; value: Data; expires: number; overwrote?: Held | undefined })
  | { did: 'remove'; state: string }
  | (Placed & { did: 'register'; time: number; domain: TimeDomain })
  /** `change` counts the replay's changes from 0. */
  | (Placed & { did: 'collect'; change: number })
  | (Placed & { did: 'miss'; of: string; name: string });

/** A host that writes down each request as it answers it. */
export class RecordingHost extends OperatorHost {
  readonly calls: Call[] = [];
  readonly #held = new WeakMap<Entry, Held>();
  #stack = '';

  override enter(cause: Cause): void {
    super.enter(cause);
    this.calls.push({ ...cause, key: cause.timer?.key, clock: this.now, watermark: this.watermarks.lowest, acts: [] });
  }

  noteStack(stack: string): void {
    this.#stack = stack;
  }

  noteMiss(of: string, name: string): void {
    this.#call.acts.push({ did: 'miss', of, name, stack: this.#stack });
  }

  noteCopy(index: number, copy: Data): void {
    const read = this.#call.acts.filter((act) => act.did === 'read')[index];
    if (read) read.changedTo = copy;
  }

  override setKey(key: Data): Data {
    this.#call.key = keyOf(key);
    return super.setKey(key);
  }

  override collect(row: Data, kind?: Data): void {
    super.collect(row, kind);
    this.#call.acts.push({ did: 'collect', change: this.output.count - 1, stack: this.#stack });
  }

  override registerEventTimeTimer(time: Data): void {
    super.registerEventTimeTimer(time);
    this.#call.acts.push({ did: 'register', time: Number(time), domain: 'EVENT_TIME', stack: this.#stack });
  }

  override registerProcessingTimeTimer(time: Data): void {
    super.registerProcessingTimeTimer(time);
    this.#call.acts.push({ did: 'register', time: Number(time), domain: 'PROCESSING_TIME', stack: this.#stack });
  }

  override get(state: string, slot: Data): Data {
    return this.#read(state, super.get(state, slot), keyOf(slot));
  }

  override keys(state: string): Data {
    return this.#read(state, super.keys(state));
  }

  override values(state: string): Data {
    return this.#read(state, super.values(state));
  }

  override entries(state: string): Data {
    return this.#read(state, super.entries(state));
  }

  override put(state: string, slot: Data, value: Data, ttl: string | undefined): void {
    const [overwrote] = this.#find(state, keyOf(slot));
    super.put(state, slot, value, ttl);
    this.#wrote(state, value, ttl, overwrote);
  }

  override add(state: string, value: Data, ttl: string | undefined): void {
    super.add(state, value, ttl);
    this.#wrote(state, value, ttl);
  }

  override replace(state: string, values: Data, ttl: string | undefined): void {
    super.replace(state, values, ttl);
    this.#wrote(state, values, ttl);
  }

  override remove(state: string, slot: Data): void {
    super.remove(state, slot);
    this.#call.acts.push({ did: 'remove', state });
  }

  override clear(state: string): void {
    super.clear(state);
    this.#call.acts.push({ did: 'remove', state });
  }

  get #call(): Call {
    return this.calls.at(-1) as Call;
  }

  #read(state: string, copy: Data, slot?: Key): Data {
    this.#call.acts.push({ did: 'read', state, found: this.#find(state, slot), copy, stack: this.#stack });
    return copy;
  }

  #wrote(state: string, value: Data, ttl: string | undefined, overwrote?: Held): void {
    this.#call.acts.push({ did: 'write', state, value, expires: this.expiry(ttl), overwrote, stack: this.#stack });
    for (const entry of this.#entries(state)) {
      if (!this.#held.has(entry)) this.#held.set(entry, { ...entry, writer: this.#call });
    }
  }

  #find(state: string, slot?: Key): Held[] {
    const entries = this.#entries(state).filter((entry) => !slot || entry.slot.id === slot.id);
    return entries.flatMap((entry) => this.#held.get(entry) ?? []);
  }

  #entries(state: string): readonly Entry[] {
    const { key } = this.#call;
    return key ? this.state.entries(state, key).all() : [];
  }
}
