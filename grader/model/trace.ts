import type { Change, ChangelogMode } from './change.ts';
import type { PlanSummary } from './plan-summary.ts';
import type { Eviction, LateRow, Snapshot } from './snapshot.ts';
import type { Column } from './types.ts';

export type EngineName = 'reference' | 'flink';

/** The table that a submission declares and inserts into. */
export interface Sink {
  readonly table: string;
  readonly connector: string;
  readonly primaryKey?: readonly string[];
  /** Whether it keeps one row for each key, and takes every retraction as a tombstone. */
  readonly upsert: boolean;
}

/** The values that a submission names, with its constant expressions worked out. The search aims at them. */
export interface Constants {
  readonly numbers: readonly number[];
  readonly strings: readonly string[];
  /** The sources of regular expressions. */
  readonly patterns: readonly string[];
}

/** What is known of a submission before it sees any input. */
export interface Outline {
  /** The planned mode. A TypeScript operator has none: only its changes tell. */
  readonly mode?: ChangelogMode;
  readonly columns: readonly Column[];
  readonly sink?: Sink;
  /** Set where the query writes to several tables. Everything else here is about `sink` alone. */
  readonly sinkTables?: readonly string[];
  readonly plan?: PlanSummary;
  readonly constants?: Constants;
}

export interface Step {
  /** Counts from 1. */
  readonly event: number | 'end';
  readonly changes: readonly Change[];
  /** After the event, for each table that the submission reads and that has a watermark by now. */
  readonly watermarks: Readonly<Record<string, number>>;
  /** What a TypeScript operator logged. */
  readonly logs?: readonly string[];
  readonly dropped?: readonly LateRow[];
  /** What a TTL evicted as the clock moved. A replay that measures state, and so is long, does not look for it. */
  readonly evicted?: readonly Eviction[];
  readonly omittedEvictions?: number;
  /** Only where the replay was asked to `inspect`. */
  readonly operators?: readonly Snapshot[];
}

export interface StateSample {
  readonly afterEvent: number;
  /** Live entries (rows, timers, and the values inside them), by a name that the student will recognise. */
  readonly sizes: Readonly<Record<string, number>>;
}

/** All that the checks may know of a submission. */
export interface Trace extends Outline {
  readonly engine: EngineName;
  /** One for each event, then one for the end of input. */
  readonly steps: readonly Step[];
  readonly state: readonly StateSample[];
}
