import { Random } from '../model/random.ts';
import { CLOCK_START } from '../model/table.ts';
import { parseDuration } from '../model/time.ts';
import type { Allowances } from './allowances.ts';
import type { TimeDomain } from './api.ts';
import { type Data, isList, type Key, keyOf } from './data.ts';
import { type Entry, slotOf } from './entries.ts';
import { Watermarks } from './inputs.ts';
import { KeyedState } from './keyed-state.ts';
import type { LoadedOperator } from './load.ts';
import { Log, shorten } from './log.ts';
import { Output } from './output-rows.ts';
import { Misuse, type Requests } from './protocol.ts';
import { showData } from './show-data.ts';
import { type Timer, Timers } from './timers.ts';

/** Why the operator is called: for a row of a table, or for a timer. */
export interface Cause {
  readonly event: number | 'end';
  readonly timestamp: number | null;
  readonly table?: string;
  readonly timer?: Timer & { readonly domain: TimeDomain };
}

/** Flink's part in one replay: it answers the operator's requests, and all that it holds survives a restart. */
export class OperatorHost implements Requests {
  readonly state: KeyedState;
  readonly timers: Readonly<Record<TimeDomain, Timers>>;
  readonly watermarks: Watermarks;
  readonly output: Output;
  readonly logs: Log;
  /** The virtual clock. */
  now: number = CLOCK_START;

  readonly #random = new Random('replay');
  #ttl = { text: '', milliseconds: 0 };
  #key: Key | undefined;
  #timestamp: number | null = null;
  #domain: TimeDomain | undefined;

  constructor(operator: LoadedOperator, allowances: Allowances) {
    this.state = new KeyedState(allowances);
    this.timers = { EVENT_TIME: new Timers(allowances), PROCESSING_TIME: new Timers(allowances) };
    this.watermarks = new Watermarks(operator.inputs);
    this.output = new Output(operator.outputColumns, allowances);
    this.logs = new Log(allowances);
    for (const line of operator.logs) this.logs.add(line);
  }

  /** Before each call of the operator. A row gets its key later, from `keyBy`. */
  enter({ timestamp, timer }: Cause): void {
    this.#timestamp = timestamp;
    this.#key = timer?.key;
    this.#domain = timer?.domain;
  }

  log(line: string): void {
    this.logs.add(line);
  }

  random(): number {
    return drawFraction(this.#random);
  }

  clone(value: Data): Data {
    return value;
  }

  setKey(key: Data): Data {
    this.#key = keyOf(key);
    return typeof key === 'object' ? key : undefined;
  }

  timestamp(): number | null {
    return this.#timestamp;
  }

  currentWatermark(): number {
    return this.watermarks.lowest;
  }

  currentProcessingTime(): number {
    return this.now;
  }

  timeDomain(): TimeDomain | undefined {
    return this.#domain;
  }

  collect(row: Data, kind: Data = '+I'): void {
    this.output.add(row, kind);
  }

  registerEventTimeTimer(time: Data): void {
    this.timers.EVENT_TIME.register(this.#currentKey(), timeFor('registerEventTimeTimer', time));
  }

  deleteEventTimeTimer(time: Data): void {
    this.timers.EVENT_TIME.delete(this.#currentKey(), timeFor('deleteEventTimeTimer', time));
  }

  registerProcessingTimeTimer(time: Data): void {
    this.timers.PROCESSING_TIME.register(this.#currentKey(), timeFor('registerProcessingTimeTimer', time));
  }

  deleteProcessingTimeTimer(time: Data): void {
    this.timers.PROCESSING_TIME.delete(this.#currentKey(), timeFor('deleteProcessingTimeTimer', time));
  }

  get(state: string, slot: Data): Data {
    return this.state.entries(state, this.#currentKey()).get(slotOf(state, slot))?.value;
  }

  contains(state: string, slot: Data): boolean {
    return this.state.entries(state, this.#currentKey()).get(keyOf(slot)) !== undefined;
  }

  isEmpty(state: string): boolean {
    return this.state.entries(state, this.#currentKey()).size === 0;
  }

  keys(state: string): Data {
    return this.#entriesOf(state).map(({ slot }) => slot.data);
  }

  values(state: string): Data {
    return this.#entriesOf(state).map(({ value }) => value);
  }

  entries(state: string): Data {
    return this.#entriesOf(state).map(({ slot, value }) => [slot.data, value]);
  }

  put(state: string, slot: Data, value: Data, ttl: string | undefined): void {
    this.state.put(state, this.#currentKey(), slotOf(state, slot), value, this.expiry(ttl));
  }

  add(state: string, value: Data, ttl: string | undefined): void {
    this.state.append(state, this.#currentKey(), [value], this.expiry(ttl));
  }

  replace(state: string, values: Data, ttl: string | undefined): void {
    const expires = this.expiry(ttl);
    this.clear(state);
    if (isList(values)) this.state.append(state, this.#currentKey(), values, expires);
  }

  remove(state: string, slot: Data): void {
    this.state.remove(state, this.#currentKey(), keyOf(slot));
  }

  clear(state: string): void {
    this.state.clear(state, this.#currentKey());
  }

  #entriesOf(state: string): readonly Entry[] {
    return this.state.entries(state, this.#currentKey()).all();
  }

  protected expiry(ttl: string | undefined): number {
    if (ttl === undefined) return Number.POSITIVE_INFINITY;
    if (ttl !== this.#ttl.text) this.#ttl = { text: ttl, milliseconds: parseDuration(ttl) ?? 0 };
    if (this.#ttl.milliseconds > 0) return this.now + this.#ttl.milliseconds;
    throw new Misuse(
      `a state's ttl is a duration above zero, such as '30s', '10min' or '1h', and not "${shorten(ttl)}"`,
    );
  }

  #currentKey(): Key {
    if (!this.#key) throw new Misuse('state and timers belong to a key, so keyBy cannot use them');
    return this.#key;
  }
}

/** What `Math.random` gives. */
export function drawFraction(random: Random): number {
  return random.below(2 ** 32) / 2 ** 32;
}

function timeFor(method: string, time: Data): number {
  if (typeof time === 'number' && !Number.isNaN(time)) return time;
  throw new Misuse(`${method} takes epoch milliseconds, and got ${showData(time)}`);
}
