import type { Place } from '../../model/errors.ts';
import type { JoinType } from '../../model/plan-summary.ts';
import type { Column, DataType } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import type { AggregateCall, Expr } from '../expressions/expr.ts';
import type { SourceNode, Window, WindowProperty } from '../plan/nodes.ts';

// The logical plan. Expressions name a field by its id, so a rewrite can move them without renumbering.

export interface Field {
  readonly id: number;
  readonly name: string;
  /**
   * Its time attribute is the one that Flink's validator sees. That outlives a regular join or `t + INTERVAL …`,
   * where the physical plan has a plain timestamp; temporal joins and group windows go by the validator.
   */
  readonly type: DataType;
}

export interface Item {
  readonly field: Field;
  readonly expr: Expr;
}

export interface Aggregation {
  readonly field: Field;
  readonly call: AggregateCall;
}

export interface Ordering {
  readonly field: Field;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

interface Unary {
  readonly input: Relation;
  readonly place?: Place | undefined;
}

export interface Scan {
  readonly kind: 'scan';
  readonly fields: readonly Field[];
  readonly source: Omit<SourceNode, 'emits'>;
  readonly eventColumns: readonly Column[];
  /** The key by which a lookup table's events change it, as positions in the event's row. */
  readonly eventKey: readonly number[];
}

export interface Values {
  readonly kind: 'values';
  readonly fields: readonly Field[];
  readonly rows: readonly Row[];
}

export interface Filter extends Unary {
  readonly kind: 'filter';
  readonly conditions: readonly Expr[];
}

export interface Project extends Unary {
  readonly kind: 'project';
  readonly items: readonly Item[];
  /** Set where it only gives its input fresh ids. Flink has no operator there, so no rule may count it as one. */
  readonly isAlias?: boolean;
}

export interface Join {
  readonly kind: 'join';
  readonly type: JoinType;
  readonly writtenAs?: JoinType;
  readonly left: Relation;
  readonly right: Relation;
  readonly conditions: readonly Expr[];
  /** The left field behind FOR SYSTEM_TIME AS OF. */
  readonly asOf?: Field;
  /** It stands for a subquery that Flink cannot turn into a join. */
  readonly staysCorrelated?: boolean;
  /** From a STATE_TTL hint. */
  readonly ttl?: readonly [number | undefined, number | undefined];
  readonly place: Place;
}

/** `GROUP BY TUMBLE(…)`. */
export interface GroupWindow {
  readonly window: Window;
  readonly time: Field;
  readonly properties: readonly { readonly field: Field; readonly property: WindowProperty }[];
}

/** Its keys pass through under the same ids. */
export interface Aggregate extends Unary {
  readonly kind: 'aggregate';
  readonly keys: readonly Field[];
  /** The ids of each grouping set's keys, where there are several. */
  readonly sets?: readonly ReadonlySet<number>[] | undefined;
  /** The key that tells the sets apart, once they are expanded. */
  readonly setNumber?: Field;
  readonly aggregations: readonly Aggregation[];
  readonly groupWindow?: GroupWindow | undefined;
  /** Set late, where it has a SUM or an AVG, read or not. Only then does Flink look for simpler forms of its calls. */
  readonly isReducible?: boolean;
  readonly ttl?: number | undefined;
}

/** Emits each input row once for every variant, which gives the values of `added`. */
export interface Expand extends Unary {
  readonly kind: 'expand';
  readonly added: readonly Field[];
  readonly variants: readonly (readonly Expr[])[];
}

export interface Replicate extends Unary {
  readonly kind: 'replicate';
  readonly count: Field;
}

/** UNION ALL. Each input's fields line up with its own. */
export interface Union {
  readonly kind: 'union';
  readonly fields: readonly Field[];
  readonly inputs: readonly Relation[];
  readonly place: Place;
}

/** Any set operation but UNION ALL, until it is rewritten to the operators that run it. */
export interface SetOperation extends Omit<Union, 'kind'> {
  readonly kind: 'set-operation';
  readonly operator: 'union' | 'intersect' | 'except';
  readonly all: boolean;
}

/** A window TVF. It adds `window_start`, `window_end` and `window_time`. */
export interface WindowAssign extends Unary {
  readonly kind: 'window-assign';
  readonly window: Window;
  readonly time: Field;
  readonly partition: readonly Field[];
  readonly added: readonly Field[];
}

export interface OverWindow {
  readonly partition: readonly Field[];
  readonly order: readonly Ordering[];
  readonly unit: 'rows' | 'range';
  readonly preceding?: number | undefined;
  readonly endsAtCurrentRow: boolean;
}

export interface Over extends Unary {
  readonly kind: 'over';
  /** Unset while Flink still holds the calls inside their SELECT's projection. */
  readonly isSplit?: boolean;
  /** Set where Flink overlooks the filter that would make it a Top-N. */
  readonly missedTopN?: 'behind-projection' | 'second-bound';
  readonly aggregations: readonly (Aggregation & { readonly window: OverWindow })[];
}

/** The rows of each partition whose ROW_NUMBER() lies from `first` to `last`. */
export interface Rank extends Unary {
  readonly kind: 'rank';
  readonly partition: readonly Field[];
  readonly order: readonly Ordering[];
  readonly first: number;
  readonly last: number;
  readonly number?: Field | undefined;
}

export interface Sort extends Unary {
  readonly kind: 'sort';
  readonly order: readonly Ordering[];
  readonly limit?: number | undefined;
  readonly offset: number;
}

export type Relation =
  | Scan
  | Values
  | Filter
  | Project
  | Join
  | Aggregate
  | Expand
  | Replicate
  | Union
  | SetOperation
  | WindowAssign
  | Over
  | Rank
  | Sort;
