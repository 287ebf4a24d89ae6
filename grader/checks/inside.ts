// What went on inside the operators during one event, as plain JSON.

import type { RowKind } from '../model/change.ts';
import { type JsonValue, rowToJson } from '../model/format.ts';
import { SHOWN_ENTRIES, type Snapshot, type StateEntry } from '../model/snapshot.ts';
import { FINAL_WATERMARK, NO_WATERMARK } from '../model/table.ts';
import { formatTimestamp } from '../model/time.ts';
import type { Step } from '../model/trace.ts';
import { allOf } from '../model/words.ts';
import { showValue } from './show.ts';

/** The last instant that a `Date` holds. An operator may set a timer for any number. */
const LAST_DATE = 8.64e15;

export interface JsonEntry {
  readonly state: string;
  readonly key: string;
  readonly value: string;
  /** When a TTL evicts it, in processing time. */
  readonly expires?: string;
}

export interface JsonSnapshot {
  /** As `grade explain` gives it. A TypeScript operator is 1. */
  readonly id: number;
  /** Absent until it has one. */
  readonly watermark?: string;
  readonly entries: readonly JsonEntry[];
  readonly omittedEntries?: number;
  readonly timers: readonly { readonly time: string; readonly key: string; readonly processingTime?: true }[];
  readonly omittedTimers?: number;
  readonly waiting?: readonly string[];
  /** What it handed to the next operator. */
  readonly emitted?: readonly { readonly kind: RowKind; readonly row: readonly JsonValue[] }[];
  readonly omittedChanges?: number;
}

export interface JsonLateRow {
  readonly operator: number;
  /** The columns that had reached the operator. */
  readonly columns: readonly string[];
  readonly row: readonly JsonValue[];
  readonly watermark: string;
}

export interface Inside {
  readonly dropped?: readonly JsonLateRow[];
  readonly evicted?: readonly (JsonEntry & { readonly operator: number })[];
  readonly omittedEvictions?: number;
  /** Only where state was asked for. */
  readonly operators?: readonly JsonSnapshot[];
}

/** `timed` are the tables that the submission reads, and that have a watermark. */
export function insideOf(step: Step, timed: readonly string[]): Inside {
  const { dropped, evicted, omittedEvictions, operators, watermarks } = step;
  const behind = (time: number): string[] => timed.filter((table) => (watermarks[table] ?? NO_WATERMARK) < time);
  return {
    ...(dropped?.length && {
      dropped: dropped.map(({ operator, columns, row, watermark }) => ({
        operator,
        columns: columns.map(({ name }) => name),
        row: rowToJson(row, columns),
        watermark: timeText(watermark),
      })),
    }),
    ...(evicted?.length && {
      evicted: evicted.map(({ operator, state, key, value }) => ({ operator, state, key, value })),
    }),
    ...(omittedEvictions && { omittedEvictions }),
    ...(operators && {
      operators: operators.map((one) => snapshotToJson({ waiting: timerWaits(one, behind), ...one })),
    }),
  };
}

/** A timestamp, or `final` for the watermark that ends the input. */
export function timeText(time: number): string {
  if (time === FINAL_WATERMARK) return 'final';
  return Math.abs(time) <= LAST_DATE ? formatTimestamp(time) : String(time);
}

/** A TypeScript operator cannot say what it waits for. Its next timer can. */
function timerWaits({ timers }: Snapshot, behind: (time: number) => string[]): string[] {
  const next = timers.find(({ processingTime }) => !processingTime);
  if (!next) return [];
  const tables = behind(next.time).map((table) => `\`${table}\``);
  const goal =
    tables.length > 0 ? `${allOf(tables)} to reach ${showValue(timeText(next.time))}` : 'the watermark to rise again';
  return [`the timer of ${next.key} waits for ${goal}`];
}

function snapshotToJson(snapshot: Snapshot): JsonSnapshot {
  const { id, watermark, entries, omittedEntries, timers, omittedTimers, waiting, emitted } = snapshot;
  const { changes = [], columns = [] } = emitted ?? {};
  return {
    id,
    ...(watermark !== NO_WATERMARK && { watermark: timeText(watermark) }),
    entries: entries.map(entryToJson),
    ...(omittedEntries && { omittedEntries }),
    timers: timers.map((timer) => ({ ...timer, time: timeText(timer.time) })),
    ...(omittedTimers && { omittedTimers }),
    ...(waiting?.length && { waiting }),
    ...(emitted && {
      emitted: changes.slice(0, SHOWN_ENTRIES).map(({ kind, row }) => ({ kind, row: rowToJson(row, columns) })),
    }),
    ...(changes.length > SHOWN_ENTRIES && { omittedChanges: changes.length - SHOWN_ENTRIES }),
  };
}

function entryToJson({ state, key, value, expires }: StateEntry): JsonEntry {
  return { state, key, value, ...(expires !== undefined && { expires: timeText(expires) }) };
}
