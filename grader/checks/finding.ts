import type { RowKind } from '../model/change.ts';
import type { JsonValue } from '../model/format.ts';
import type { DrawnNode } from './drawn-plan.ts';
import type { Inside } from './inside.ts';

export type JsonRow = readonly JsonValue[];

export interface JsonChange {
  readonly kind: RowKind;
  readonly row: JsonRow;
}

/** An input event, in the form that a spec gives it. */
export type JsonEvent =
  | { readonly table: string; readonly kind: RowKind; readonly row: JsonRow }
  | { readonly table: string; readonly watermark: string }
  | { readonly wait: string };

/** A change that is wrong or, without `change`, something that a step lacks. */
export interface WrongChange {
  /** Its position in the step's changes. */
  readonly change?: number;
  /** What should stand there, in words. */
  readonly expected: string;
  /** Set where the row that it adds does not belong in the result. */
  readonly row?: true;
}

export interface TimelineStep extends Inside {
  readonly event: number | 'end';
  /** Absent at the end of input. */
  readonly input?: JsonEvent;
  /** Each is a timestamp, or `final` at the end of input. */
  readonly watermarks: Readonly<Record<string, string>>;
  readonly changes: readonly JsonChange[];
  /** How many more changes there were. */
  readonly omitted?: number;
  readonly logs?: readonly string[];
  /** DuckDB's answer on the input so far, in the spec's output columns. Only where it was computed. */
  readonly batch?: readonly JsonRow[];
  /** The input row's event time, and what the checks find wrong. Only in the timeline of a page. */
  readonly time?: string;
  readonly wrong?: readonly WrongChange[];
}

/** One replay as plain JSON, for a person to read. */
export interface Timeline {
  readonly scenario: string;
  /** Which of several sinks it follows. */
  readonly sink?: string;
  /** The column names of each input table. */
  readonly tables: Readonly<Record<string, readonly string[]>>;
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  /** The column names of `batch` rows. */
  readonly batchColumns?: readonly string[];
  /** Set where the changes fold by an upsert sink's key. */
  readonly upsertKey?: readonly string[];
  /** The operators that the steps' `operators` speak of, inputs first. Only where state was asked for. */
  readonly plan?: readonly DrawnNode[];
  readonly steps: readonly TimelineStep[];
}

/** How a folded result differs from DuckDB's. */
export interface RowDifference {
  readonly columns: readonly string[];
  readonly missing: readonly JsonRow[];
  readonly extra: readonly JsonRow[];
  readonly changed: readonly { readonly expected: JsonRow; readonly actual: JsonRow }[];
  /** How many more rows differ. */
  readonly omitted?: number;
}

/** Why a check failed. One from a hidden scenario holds a code and a fixed message, and nothing else. */
export interface Finding {
  /** Stable and kebab-case. */
  readonly code: string;
  readonly message: string;
  /** Set where the finding gives the cause of a difference, not the difference itself. */
  readonly diagnosis?: true;
  readonly hidden?: true;
  readonly scenario?: string;
  /** The event at which it first shows. */
  readonly event?: number | 'end';
  /** A place in the submission. */
  readonly line?: number;
  readonly column?: number;
  readonly timeline?: Timeline;
  readonly rows?: RowDifference;
  /** Retained state against the length of the stream. */
  readonly growth?: readonly { readonly events: number; readonly size: number }[];
  /** The command that replays the scenario. */
  readonly replay?: string;
}
