// What passes between the host and the guest, which is our code inside QuickJS. State, timers and output all live on
// the host, so the most that an operator can do to the guest is to garble its own requests.
import type { Data } from './data.ts';

/**
 * How an argument is copied to the host. A `value` comes back as from `structuredClone`, with its shared parts and
 * cycles. `each` is an array of those. In a `tree`, such as a key or a row, only equality counts.
 */
export type Copying = 'tree' | 'value' | 'each';

/** The operator API, on the host. Only a map state has slots: a value state is read and written with a null one. */
export interface Requests {
  /** Those that `keyBy` names. It is asked once, as the operator loads. */
  tables?(names: Data): void;
  log(line: string): void;
  random(): number;
  clone(value: Data): Data;

  /** Returns a copy of a compound key, which the operator cannot change through its row. */
  setKey(key: Data): Data;
  timestamp(): number | null;
  currentWatermark(): number;
  currentProcessingTime(): number;
  timeDomain(): string | undefined;
  collect(row: Data, kind: Data): void;
  registerEventTimeTimer(time: Data): void;
  deleteEventTimeTimer(time: Data): void;
  registerProcessingTimeTimer(time: Data): void;
  deleteProcessingTimeTimer(time: Data): void;

  get(state: string, slot: Data): Data;
  contains(state: string, slot: Data): boolean;
  isEmpty(state: string): boolean;
  keys(state: string): Data;
  values(state: string): Data;
  entries(state: string): Data;
  put(state: string, slot: Data, value: Data, ttl: string | undefined): void;
  add(state: string, value: Data, ttl: string | undefined): void;
  replace(state: string, values: Data, ttl: string | undefined): void;
  remove(state: string, slot: Data): void;
  clear(state: string): void;

  /** From guest/observer.ts: where the next request is made, a missing property, and a copy after its call. */
  noteStack?(stack: string): void;
  noteMiss?(of: string, name: string): void;
  noteCopy?(read: number, copy: Data): void;
}

export type RequestName = keyof Requests;

type ArgumentsOf<Name extends RequestName> = Parameters<Required<Requests>[Name]>;

type Each<Arguments, T> = { [Index in keyof Arguments]: T };

export const REQUESTS: { readonly [Name in RequestName]: Each<ArgumentsOf<Name>, Copying> } = {
  tables: ['tree'],
  log: ['tree'],
  random: [],
  clone: ['value'],
  setKey: ['tree'],
  timestamp: [],
  currentWatermark: [],
  currentProcessingTime: [],
  timeDomain: [],
  collect: ['tree', 'tree'],
  registerEventTimeTimer: ['tree'],
  deleteEventTimeTimer: ['tree'],
  registerProcessingTimeTimer: ['tree'],
  deleteProcessingTimeTimer: ['tree'],
  get: ['tree', 'tree'],
  contains: ['tree', 'tree'],
  isEmpty: ['tree'],
  keys: ['tree'],
  values: ['tree'],
  entries: ['tree'],
  put: ['tree', 'tree', 'value', 'tree'],
  add: ['tree', 'value', 'tree'],
  replace: ['tree', 'each', 'tree'],
  remove: ['tree', 'tree'],
  clear: ['tree'],
  noteStack: ['tree'],
  noteMiss: ['tree', 'tree'],
  noteCopy: ['tree', 'value'],
};

/** The requests as the guest makes them, with the operator's own values. */
export type Host = {
  readonly [Name in RequestName]: <Reply = void>(...args: Each<ArgumentsOf<Name>, unknown>) => Reply;
};

/** What the host asks of the guest. */
export interface Guest {
  /** Takes the operator from the module's exports. `callsClock` is for code that says `currentProcessingTime()`. */
  adopt(exports: { default?: unknown }, callsClock: boolean): void;
  element(element: { table: string; kind: string; row: object }): unknown;
  timer(time: number, key: unknown): unknown;
  /** Starts guest/observer.ts, for the rest of the replay. */
  observe(): void;
  /** Throws a TypeError, whose stack has the student's line. */
  fail(message: string): never;
  /** The two halves of guest/codec.ts, for what is not plain data. */
  flatten(value: unknown, copying: Copying): unknown;
  revive(kind: string, parts: unknown[]): unknown;
}

/** Those that the host calls in a replay. */
export type Command = 'element' | 'timer' | 'observe';

/** A wrong call of the API. The guest throws its message at the student's line. */
export class Misuse extends Error {}
