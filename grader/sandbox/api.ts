import type { RowKind } from '../model/change.ts';

export type { RowKind };

/**
 * An input row, by column name. Numeric types are numbers, a timestamp is epoch milliseconds, and NULL is `null`.
 * To have the columns checked and completed, name them: `satisfies Operator<{ clicks: Click }>`.
 */
// biome-ignore lint/suspicious/noExplicitAny: only the spec knows the types, and `row.amount * 2` must need no cast.
export type InputRow = Record<string, any>;

/** One change of an input table. Testing `table` narrows `row`. */
export type Element<Tables = Record<string, InputRow>> = {
  [Name in keyof Tables]: { readonly table: Name; readonly kind: RowKind; readonly row: Tables[Name] };
}[keyof Tables];

/** Which clock a timer goes by. */
export type TimeDomain = 'EVENT_TIME' | 'PROCESSING_TIME';

export interface StateOptions {
  /** What is written expires exactly this long afterwards, in processing time: `'30s'`, `'10min'`, `'1h'`, `'7d'`. */
  readonly ttl?: string;
}

export interface ValueState<T> {
  /** A copy of the value, or `undefined` if there is none. */
  value(): T | undefined;
  update(value: T): void;
  clear(): void;
}

export interface ListState<T> {
  /** A copy of the elements, in the order in which they were written. An empty list reads as `[]`. */
  get(): T[];
  add(element: T): void;
  addAll(elements: readonly T[]): void;
  /** Replaces all the elements. */
  update(elements: readonly T[]): void;
  clear(): void;
}

/** Its keys compare by value, so an array or an object can be one. */
export interface MapState<K, V> {
  /** A copy of the key's value, or `undefined` if there is none. */
  get(key: K): V | undefined;
  contains(key: K): boolean;
  isEmpty(): boolean;
  put(key: K, value: V): void;
  /** Takes a Map, or an array of `[key, value]`. */
  putAll(entries: Iterable<readonly [K, V]>): void;
  remove(key: K): void;
  /** A copy of the entries, in the order in which their keys were first put. */
  entries(): [K, V][];
  /** In the same order. */
  keys(): K[];
  values(): V[];
  clear(): void;
}

/**
 * State and timers belong to the current key, and are all that survives a restart.
 * State holds whatever `structuredClone` can, and is copied on each read and write.
 */
export interface Context<Key = InputRow[string]> {
  /** What `keyBy` gave for this row, or for the row that set this timer. */
  readonly key: Key;
  /** The row's event time, or the timer's time. A table without a watermark has no event time, and gives `null`. */
  readonly timestamp: number;
  /** The lowest watermark of the tables in `keyBy`: `-Infinity` until each has one, `Infinity` at the end of input. */
  readonly currentWatermark: number;
  /** The scenario's clock in epoch milliseconds, which only a `wait` moves. `Date.now()` gives the same. */
  readonly currentProcessingTime: number;
  /** In `onTimer`, the clock that fired the timer. In `processElement` it is `undefined`. */
  readonly timeDomain: TimeDomain | undefined;
  /**
   * Emits a change, `+I` unless told. The row has one property for each output column.
   * A number is rounded half up to its DECIMAL column's scale, and a string is taken exactly.
   */
  collect(row: object, kind?: RowKind): void;
  /** Has `onTimer` called once the watermark reaches this time. There is one timer for each key and time. */
  registerEventTimeTimer(time: number): void;
  deleteEventTimeTimer(time: number): void;
  /** Has `onTimer` called once the clock reaches this time, even if no row comes. The end of input fires none. */
  registerProcessingTimeTimer(time: number): void;
  deleteProcessingTimeTimer(time: number): void;
  valueState<T = InputRow[string]>(name: string, options?: StateOptions): ValueState<T>;
  listState<T = InputRow[string]>(name: string, options?: StateOptions): ListState<T>;
  mapState<K = InputRow[string], V = InputRow[string]>(name: string, options?: StateOptions): MapState<K, V>;
}

/** A keyed process function, as on Flink. It is the default export of a TypeScript submission. */
export interface Operator<Tables = Record<string, InputRow>, Key = InputRow[string]> {
  /** One function for each table that the operator reads. Keys compare by value; an array makes a compound key. */
  readonly keyBy: { readonly [Name in keyof Tables]: (row: Tables[Name]) => Key };
  /** Called for each change of those tables, in the order of arrival. */
  processElement(element: Element<Tables>, ctx: Context<Key>): void;
  /** Called for each timer, in time order, with `ctx` scoped to the timer's key. */
  onTimer?(time: number, ctx: Context<Key>): void;
}
