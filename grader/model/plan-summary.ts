import type { ChangelogMode } from './change.ts';
import type { Place } from './errors.ts';
import type { ExplainedNode } from './explanation.ts';
import type { SourceKind } from './table.ts';

export type JoinType = 'inner' | 'left' | 'right' | 'full' | 'semi' | 'anti';

/** A column or expression that an operator uses, traced back to where it comes from. */
export interface Term {
  /** As SQL, over the input tables' columns: `FLOOR(order_time TO HOUR)`. */
  readonly text: string;
  /** Set where it is an input table's column, unchanged. */
  readonly origin?: { readonly table: string; readonly column: string };
  /** Every input column that it reads, through aggregates too. */
  readonly columns: readonly { readonly table: string; readonly column: string }[];
  readonly timeAttribute?: 'rowtime' | 'proctime';
  /** Set where it is a window's own column. */
  readonly window?: 'start' | 'end' | 'time';
}

export interface OrderTerm extends Term {
  readonly descending: boolean;
}

export interface AggregateTerm {
  readonly name: string;
  readonly args: readonly Term[];
  readonly distinct: boolean;
}

/** Times to live are in milliseconds, and 0 is for ever. */
export type OperatorFacts =
  | {
      readonly operator: 'source';
      readonly table: string;
      readonly source: SourceKind;
      readonly primaryKey?: readonly string[];
      readonly watermark?: { readonly column: string; readonly delay: number };
      readonly idleTimeout?: number;
    }
  | { readonly operator: 'filter'; readonly conditions: readonly Term[] }
  | {
      readonly operator: 'group-aggregate';
      readonly keys: readonly Term[];
      readonly aggregates: readonly AggregateTerm[];
      readonly ttl: number;
    }
  | {
      readonly operator: 'window-aggregate';
      readonly window: 'tumble' | 'hop' | 'cumulate' | 'session';
      /** The gap, for a session. */
      readonly size: number;
      /** A HOP's slide, or a CUMULATE's step. */
      readonly step?: number;
      /** The time attribute, or `window_end` where the rows come with their window. */
      readonly time: Term;
      readonly keys: readonly Term[];
      readonly aggregates: readonly AggregateTerm[];
    }
  | { readonly operator: 'window-assign'; readonly size: number }
  | {
      readonly operator: 'over-aggregate';
      readonly order: readonly OrderTerm[];
      /** `preceding` is a number of rows or a duration, and is absent for UNBOUNDED. */
      readonly frame: { readonly unit: 'rows' | 'range'; readonly preceding?: number };
      readonly keys: readonly Term[];
      readonly aggregates: readonly AggregateTerm[];
    }
  | {
      readonly operator: 'deduplicate' | 'top-n' | 'window-top-n';
      readonly keys: readonly Term[];
      readonly order: readonly OrderTerm[];
      readonly limit: number;
      readonly ttl: number;
    }
  | {
      readonly operator: 'regular-join' | 'interval-join' | 'temporal-join' | 'lookup-join' | 'window-join';
      readonly joinType: JoinType;
      /** Set where a WHERE narrowed the outer join that was written. */
      readonly writtenAs?: JoinType;
      readonly keys: readonly (readonly [Term, Term])[];
      /** What the join tests besides its keys and bounds. */
      readonly conditions: readonly Term[];
      /** The left time of a temporal or an interval join. */
      readonly time?: Term;
      /** Of an interval join: left time minus right time lies within these, both inclusive. */
      readonly bounds?: readonly [number, number];
      readonly ttl: readonly [number, number];
    }
  | {
      readonly operator: 'match';
      readonly keys: readonly Term[];
      readonly skip: 'past-last-row' | 'next-row' | 'first' | 'last';
      /** 0 where the pattern has no WITHIN. */
      readonly within: number;
    }
  | { readonly operator: 'unnest'; readonly joinType: 'inner' | 'left'; readonly collection: Term }
  | { readonly operator: 'union' | 'sort' | 'limit' | 'values' };

export type OperatorSummary = OperatorFacts & {
  readonly mode: ChangelogMode;
  readonly inputs: readonly OperatorSummary[];
  readonly place?: Place;
};

/** What a diagnosis may know of a query. Projections and Flink's helper operators are left out. */
export interface PlanSummary {
  readonly root: OperatorSummary;
  /** One for each output column. */
  readonly outputs: readonly Term[];
  /** Every operator, as Flink's EXPLAIN has it, inputs first. */
  readonly nodes: readonly ExplainedNode[];
  /** Every SET of the submission. */
  readonly settings: Readonly<Record<string, string>>;
}
