import type { ChangelogMode } from '../../model/change.ts';
import type { PlanSummary } from '../../model/plan-summary.ts';
import type { Outline } from '../../model/trace.ts';
import type { CalcNode } from './nodes/calc.ts';
import type { DeduplicateNode } from './nodes/deduplicate.ts';
import type { DropUpdateBeforeNode } from './nodes/drop-update-before.ts';
import type { ExpandNode } from './nodes/expand.ts';
import type { GroupAggregateNode } from './nodes/group-aggregate.ts';
import type { IntervalJoinNode } from './nodes/interval-join.ts';
import type { LimitNode } from './nodes/limit.ts';
import type { LookupJoinNode } from './nodes/lookup-join.ts';
import type { MatchNode } from './nodes/match.ts';
import type { NormalizeNode } from './nodes/normalize.ts';
import type { OverAggregateNode } from './nodes/over-aggregate.ts';
import type { RegularJoinNode } from './nodes/regular-join.ts';
import type { ReplicateNode } from './nodes/replicate.ts';
import type { SinkNode } from './nodes/sink.ts';
import type { SourceNode } from './nodes/source.ts';
import type { TemporalJoinNode } from './nodes/temporal-join.ts';
import type { TemporalSortNode } from './nodes/temporal-sort.ts';
import type { TopNNode } from './nodes/top-n.ts';
import type { UnionNode } from './nodes/union.ts';
import type { UnnestNode } from './nodes/unnest.ts';
import type { ValuesNode } from './nodes/values.ts';
import type { WindowAggregateNode } from './nodes/window-aggregate.ts';
import type { WindowAssignNode } from './nodes/window-assign.ts';
import type { WindowDeduplicateNode } from './nodes/window-deduplicate.ts';
import type { WindowJoinNode } from './nodes/window-join.ts';
import type { WindowTopNNode } from './nodes/window-top-n.ts';

/** The stream plan is a tree, with one node for each of Flink's operators. Each kind has its file in `nodes/`. */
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
  | UnnestNode
  | WindowAssignNode
  | WindowAggregateNode
  | WindowTopNNode
  | WindowDeduplicateNode
  | WindowJoinNode
  | OverAggregateNode
  | MatchNode
  | DeduplicateNode
  | TopNNode
  | LimitNode
  | TemporalSortNode
  | SinkNode;

/** A SELECT, or all that is written to one sink. */
export interface PlannedOutput {
  /** One for each INSERT. */
  readonly roots: readonly SinkNode[];
  readonly outline: Outline & { readonly mode: ChangelogMode; readonly plan: PlanSummary };
}

export interface Plan {
  /** In the order in which they are written. There is at least one. */
  readonly outputs: readonly PlannedOutput[];
}
