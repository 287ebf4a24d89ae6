import type { ChangelogMode } from '../../model/change.ts';
import type { Place } from '../../model/errors.ts';
import type { JoinType } from '../../model/plan-summary.ts';
import type { SourceKind } from '../../model/table.ts';
import type { Outline } from '../../model/trace.ts';
import type { Column } from '../../model/types.ts';
import type { Row } from '../../model/values.ts';
import type { AggregateCall, Expr } from '../expressions/expr.ts';

// The physical plan: a tree with one node for each of Flink's stream operators.
// Columns are named by their position in the input; a join's condition sees the left row, then the right one.
// Durations are in milliseconds, and a `ttl` of 0 is for ever.

/** The kinds that a node emits besides `+I`. The changelog inference fills them in. */
export interface Emits {
  /** `+U`. */
  update: boolean;
  /** `-U`: false where nothing downstream needs it. */
  updateBefore: boolean;
  delete: boolean;
}

interface Node {
  readonly columns: readonly Column[];
  readonly emits: Emits;
  /** The clause that it comes from. */
  readonly place: Place | undefined;
}

interface Unary extends Node {
  input: PlanNode;
}

interface Binary extends Node {
  left: PlanNode;
  right: PlanNode;
  readonly joinType: JoinType;
  readonly writtenAs?: JoinType;
  readonly keys: readonly JoinKey[];
  /** What must hold besides the keys. */
  readonly condition?: Expr;
}

/** Positions in the left row and in the right row, whose types are the same. */
export interface JoinKey {
  readonly left: number;
  readonly right: number;
  /** True for IS NOT DISTINCT FROM. */
  readonly nullsMatch: boolean;
}

export interface SortKey {
  readonly column: number;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Emits a table's events, each followed by the watermark. A table read twice has two of these. */
export interface SourceNode extends Node {
  readonly kind: 'source';
  readonly table: string;
  readonly source: SourceKind;
  readonly primaryKey?: readonly string[];
  /** Its columns, computed from the event's row. */
  readonly projection: readonly Expr[];
  /** `value` is computed from the event's row too. The watermark is its greatest result so far. */
  readonly watermark?: { readonly column: string; readonly value: Expr };
  /**
   * Set where the student declares a keyed table's changelog as another kind than the spec does. An `append` source then
   * takes `+U` as `+I`, and a `retract` source supplies each missing `-U`, by this key of the event's row.
   */
  readonly specKey?: readonly number[];
}

export interface ValuesNode extends Node {
  readonly kind: 'values';
  readonly rows: readonly Row[];
}

/** Filters, then projects. A processing-time attribute is NULL in the row: PROCTIME() stands where it is read. */
export interface CalcNode extends Unary {
  readonly kind: 'calc';
  readonly condition?: Expr;
  readonly projection: readonly Expr[];
}

/** Flink's ChangelogNormalize, with the filter that was pushed into it. */
export interface NormalizeNode extends Unary {
  readonly kind: 'normalize';
  readonly keys: readonly number[];
  readonly condition?: Expr;
  readonly ttl: number;
}

export interface DropUpdateBeforeNode extends Unary {
  readonly kind: 'drop-update-before';
}

export interface UnionNode extends Node {
  readonly kind: 'union';
  inputs: PlanNode[];
}

/** Emits each row once for every projection: the first step of grouping sets. */
export interface ExpandNode extends Unary {
  readonly kind: 'expand';
  readonly projections: readonly (readonly Expr[])[];
}

/** Emits each row as many times as its BIGINT column `count` says: the last step of INTERSECT ALL and EXCEPT ALL. */
export interface ReplicateNode extends Unary {
  readonly kind: 'replicate';
  readonly count: number;
}

/** Emits the keys, then the aggregates. */
export interface GroupAggregateNode extends Unary {
  readonly kind: 'group-aggregate';
  readonly keys: readonly number[];
  readonly aggregates: readonly AggregateCall[];
  /** Positions in `aggregates` of each MAX whose input only rises, and each MIN whose input only falls. */
  ignoreRetractions?: readonly number[];
  readonly ttl: number;
}

/** What a regular join knows of one input, which decides how it stores the rows. */
export interface JoinSide {
  /** The smallest of the input's upsert keys, or the smallest within the join key if there is one. */
  readonly uniqueKey?: readonly number[];
  readonly joinKeyIsUnique: boolean;
  readonly ttl: number;
}

/** A semi or anti join emits the left row alone. */
export interface RegularJoinNode extends Binary {
  readonly kind: 'regular-join';
  readonly sides: readonly [JoinSide, JoinSide];
}

/** Joins where `lower <= left time - right time <= upper`. */
export interface IntervalJoinNode extends Binary {
  readonly kind: 'interval-join';
  readonly eventTime: boolean;
  readonly leftTime: number;
  readonly rightTime: number;
  readonly lower: number;
  readonly upper: number;
}

/** In event time; inner or left. */
export interface TemporalJoinNode extends Binary {
  readonly kind: 'temporal-join';
  readonly leftTime: number;
  readonly rightTime: number;
  readonly ttl: number;
}

/** Inner or left. It emits the input row, then `projection`. */
export interface LookupJoinNode extends Unary {
  readonly kind: 'lookup-join';
  readonly joinType: JoinType;
  readonly writtenAs?: JoinType;
  readonly table: string;
  /** The columns of the event's row. */
  readonly tableColumns: readonly Column[];
  /** The key by which the table's events change it, as positions in the event's row. */
  readonly tableKey: readonly number[];
  /** Each is a position in the event's row, and the value that it must have, computed from the input row. */
  readonly keys: readonly { readonly column: number; readonly value: Expr }[];
  /** Both over the event's row. */
  readonly filter?: Expr;
  readonly projection: readonly Expr[];
  /** Over the output row. */
  readonly condition?: Expr;
}

export type Window =
  | { readonly kind: 'tumble'; readonly size: number; readonly offset: number }
  | { readonly kind: 'hop'; readonly size: number; readonly slide: number; readonly offset: number }
  | { readonly kind: 'cumulate'; readonly size: number; readonly step: number; readonly offset: number }
  | { readonly kind: 'session'; readonly gap: number };

export type WindowProperty = 'start' | 'end' | 'time';

/** A window TVF on its own. It emits the input row, then `window_start`, `window_end` and `window_time`. */
export interface WindowAssignNode extends Unary {
  readonly kind: 'window-assign';
  readonly window: Window;
  readonly eventTime: boolean;
  readonly time: number;
  /** Of a session. */
  readonly partitionKeys: readonly number[];
}

/** Emits the keys, the aggregates, then the properties. */
export interface WindowAggregateNode extends Unary {
  /** The second is Flink's older operator, behind `GROUP BY TUMBLE(…)`. */
  readonly kind: 'window-aggregate' | 'group-window-aggregate';
  readonly window: Window;
  readonly eventTime: boolean;
  /** Rows are assigned by a time attribute, or come with their window attached. */
  readonly by: { readonly time: number } | { readonly start: number; readonly end: number };
  readonly keys: readonly number[];
  readonly aggregates: readonly AggregateCall[];
  readonly properties: readonly WindowProperty[];
}

/** The rows numbered `first` to `last` (from 1, inclusive) of each partition. */
interface Ranking extends Unary {
  readonly keys: readonly number[];
  readonly order: readonly SortKey[];
  readonly first: number;
  readonly last: number;
  /** Whether the row number follows the input row, as a BIGINT. */
  readonly emitsRank: boolean;
}

/** In event time, on rows with their window attached. `keys` leaves out the window's start and end. */
export interface WindowTopNNode extends Ranking {
  readonly kind: 'window-top-n';
  readonly windowEnd: number;
}

export interface WindowDeduplicateNode extends Unary {
  readonly kind: 'window-deduplicate';
  readonly keys: readonly number[];
  readonly windowEnd: number;
  readonly time: number;
  readonly keepLast: boolean;
}

/** In event time. `keys` leaves out the window's start and end. */
export interface WindowJoinNode extends Binary {
  readonly kind: 'window-join';
  readonly leftWindowEnd: number;
  readonly rightWindowEnd: number;
}

/** Emits the input row, then the aggregates. The frame ends at the current row. */
export interface OverAggregateNode extends Unary {
  readonly kind: 'over-aggregate';
  readonly keys: readonly number[];
  readonly order: SortKey;
  /** `none` where the rows are ordered by a column that is no time attribute. */
  readonly time: 'rowtime' | 'proctime' | 'none';
  /** `preceding` is a number of rows or a duration, and is absent for UNBOUNDED. */
  readonly frame: { readonly unit: 'rows' | 'range'; readonly preceding?: number };
  readonly aggregates: readonly AggregateCall[];
  readonly ttl: number;
}

/** Keeps the first or last row of each key. It waits for the watermark where it keeps the first by event time and `emits` no update. */
export interface DeduplicateNode extends Unary {
  readonly kind: 'deduplicate';
  readonly keys: readonly number[];
  readonly eventTime: boolean;
  readonly time: number;
  readonly keepLast: boolean;
  readonly ttl: number;
}

/** Flink's RankProcessStrategy. The changelog inference chooses it. */
export type RankStrategy =
  | { readonly kind: 'append-fast' | 'retract' }
  | { readonly kind: 'update-fast'; readonly upsertKey: readonly number[] };

/** ROW_NUMBER() with a bound, or ORDER BY with LIMIT. */
export interface TopNNode extends Ranking {
  readonly kind: 'top-n';
  /** True for ORDER BY with LIMIT, whose keys Flink infers differently. */
  readonly isSort: boolean;
  strategy: RankStrategy;
  readonly ttl: number;
}

/** LIMIT with no ORDER BY: a Top-N in which all rows tie. */
export interface LimitNode extends Unary {
  readonly kind: 'limit';
  readonly first: number;
  readonly last: number;
  readonly ttl: number;
}

/** ORDER BY an ascending time attribute, then by the rest of `order`. */
export interface TemporalSortNode extends Unary {
  readonly kind: 'temporal-sort';
  readonly eventTime: boolean;
  readonly order: readonly SortKey[];
}

/** The root of every plan. It enforces NOT NULL on its columns, as Flink does. */
export interface SinkNode extends Unary {
  readonly kind: 'sink';
  /** Set where Flink adds a SinkUpsertMaterializer, because the input's upsert key is not the sink's key. */
  materialize?: { readonly keys: readonly number[]; readonly upsertKey?: readonly number[] };
  readonly ttl: number;
}

export type PlanNode =
  | SourceNode
  | ValuesNode
  | CalcNode
  | NormalizeNode
  | DropUpdateBeforeNode
  | UnionNode
  | ExpandNode
  | ReplicateNode
  | GroupAggregateNode
  | RegularJoinNode
  | IntervalJoinNode
  | TemporalJoinNode
  | LookupJoinNode
  | WindowAssignNode
  | WindowAggregateNode
  | WindowTopNNode
  | WindowDeduplicateNode
  | WindowJoinNode
  | OverAggregateNode
  | DeduplicateNode
  | TopNNode
  | LimitNode
  | TemporalSortNode
  | SinkNode;

export interface Plan {
  readonly root: SinkNode;
  readonly outline: Outline & { readonly mode: ChangelogMode };
}

export function inputsOf(node: PlanNode): readonly PlanNode[] {
  if ('input' in node) return [node.input];
  if ('left' in node) return [node.left, node.right];
  return 'inputs' in node ? node.inputs : [];
}

/** Replaces the node's inputs in place. */
export function mapInputs(node: PlanNode, map: (input: PlanNode) => PlanNode): PlanNode {
  if ('input' in node) node.input = map(node.input);
  else if ('left' in node) [node.left, node.right] = [map(node.left), map(node.right)];
  else if ('inputs' in node) node.inputs = node.inputs.map(map);
  return node;
}

export function isInsertOnly({ emits }: PlanNode): boolean {
  return !emits.update && !emits.delete;
}
