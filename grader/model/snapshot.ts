// What an operator holds, as text for a person to read. No check looks at it.
import type { Change } from './change.ts';
import type { Column } from './types.ts';
import type { Row } from './values.ts';

/** Of one operator after one event, and of the evictions of one event. The rest is counted. */
export const SHOWN_ENTRIES = 50;

/** Of one key or value, in characters. */
export const SHOWN_VALUE_LENGTH = 200;

export interface StateEntry {
  /** The name of the state that holds it, such as `rows of orders`. */
  readonly state: string;
  /** Empty where the operator has no key. */
  readonly key: string;
  readonly value: string;
  /** The processing time at which a TTL evicts it. */
  readonly expires?: number;
}

export interface PendingTimer {
  readonly time: number;
  readonly key: string;
  /** Set where the clock fires it, and not the watermark. */
  readonly processingTime?: true;
}

/** One operator after one event. */
export interface Snapshot {
  /** Its id in the plan. A TypeScript operator is alone, and has the id 1. */
  readonly id: number;
  readonly watermark: number;
  readonly entries: readonly StateEntry[];
  readonly omittedEntries?: number;
  /** The earliest first. */
  readonly timers: readonly PendingTimer[];
  readonly omittedTimers?: number;
  /** Sentences such as "(2, EUR) waits for `rates` to reach 10:40". */
  readonly waiting?: readonly string[];
  /** What it handed to the next operator during the event. A TypeScript operator's are the step's changes. */
  readonly emitted?: { readonly columns: readonly Column[]; readonly changes: readonly Change[] };
}

/** A row that an operator left out because its watermark had passed. */
export interface LateRow {
  readonly operator: number;
  readonly columns: readonly Column[];
  readonly row: Row;
  readonly watermark: number;
}

export interface Eviction extends StateEntry {
  readonly operator: number;
}

export function shortened(text: string): string {
  return text.length > SHOWN_VALUE_LENGTH ? `${text.slice(0, SHOWN_VALUE_LENGTH - 1)}…` : text;
}
