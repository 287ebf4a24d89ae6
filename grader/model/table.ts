import type { RowKind } from './change.ts';
import type { Column } from './types.ts';
import type { Row } from './values.ts';

export type SourceKind = 'append' | 'upsert' | 'retract' | 'lookup';

/** An input table, as the spec declares it. */
export interface Table {
  readonly name: string;
  readonly source: SourceKind;
  /** Every column as written in Flink DDL, in order: `INT NOT NULL`, `AS PROCTIME()`. */
  readonly definitions: readonly { readonly name: string; readonly definition: string }[];
  /** The stored columns, which an event's row holds. Key columns are NOT NULL. */
  readonly columns: readonly Column[];
  readonly primaryKey?: readonly string[];
  /** The column may be a computed one. The delay is in milliseconds. */
  readonly watermark?: { readonly column: string; readonly delay: number };
  readonly declaredByStudent: boolean;
}

export type InputEvent =
  | { readonly type: 'row'; readonly table: string; readonly kind: RowKind; readonly row: Row }
  | { readonly type: 'watermark'; readonly table: string; readonly time: number }
  | { readonly type: 'wait'; readonly duration: number };

/** Events that are read in order, and so need not all be in memory at once. */
export type Events = Iterable<InputEvent> & { readonly length: number };

/** A table's watermark before its first row. */
export const NO_WATERMARK: number = Number.NEGATIVE_INFINITY;

/** The watermark that each table sends at the end of input. */
export const FINAL_WATERMARK: number = Number.POSITIVE_INFINITY;

/** What the virtual clock shows before the first `wait`. */
export const CLOCK_START: number = Date.UTC(2025, 0, 1);

/** Whether the event at an index is a `-U` whose `+U` comes next. The two are one step. */
export function continuesAfter(events: readonly InputEvent[], index: number): boolean {
  const [event, next] = [events[index], events[index + 1]];
  return (
    event?.type === 'row' &&
    event.kind === '-U' &&
    next?.type === 'row' &&
    next.kind === '+U' &&
    next.table === event.table
  );
}
