import type { TopNNode } from '../../sql/plan/nodes/top-n.ts';
import type { WindowAggregateNode } from '../../sql/plan/nodes/window-aggregate.ts';
import type { PlanNode } from '../../sql/plan/plan.ts';
import type { Operator, Output, Runtime } from '../runtime/operator.ts';
import { byWindowKind } from '../runtime/windows.ts';
import { AttachedAggregate, hasAttachedWindow } from './attached-aggregate.ts';
import { Deduplicate, FirstRowOnWatermark } from './deduplicate.ts';
import { EventTimeOver } from './event-time-over.ts';
import { FastTopN } from './fast-top-n.ts';
import { FirstN } from './first-n.ts';
import { GroupAggregate } from './group-aggregate.ts';
import { IntervalJoin } from './interval-join.ts';
import { LookupJoin } from './lookup-join.ts';
import { Match } from './match.ts';
import { MaterializingSink } from './materializing-sink.ts';
import { BatchedGroupAggregate, BatchedJoin, BatchedLastRow } from './mini-batch.ts';
import { Normalize } from './normalize.ts';
import { PanedAggregate } from './paned-aggregate.ts';
import { ProcessingTimeOver } from './processing-time-over.ts';
import { RegularJoin } from './regular-join.ts';
import { RetractableTopN } from './retractable-top-n.ts';
import { SemiJoin } from './semi-join.ts';
import { SessionAggregate } from './session-aggregate.ts';
import { Sink } from './sink.ts';
import { SlicedAggregate } from './sliced-aggregate.ts';
import { SortedOver } from './sorted-over.ts';
import { Source } from './source.ts';
import { Calc, DropUpdateBefore, Expand, PassThrough, Replicate } from './stateless.ts';
import { TemporalJoin } from './temporal-join.ts';
import { EventTimeSort, ProcessingTimeSort } from './temporal-sort.ts';
import { Top1 } from './top-1.ts';
import { limitAsTopN } from './top-n.ts';
import { Unnest } from './unnest.ts';
import { SessionAssign, WindowAssign } from './window-assign.ts';
import { WindowJoin } from './window-join.ts';
import { WindowDeduplicate, WindowTopN } from './window-rank.ts';

type Wiring = [Runtime, Output];

const OVER = { rowtime: EventTimeOver, proctime: ProcessingTimeOver, none: SortedOver };

/** Chooses a node's operator by the rules that Flink uses. */
export function createOperator(node: PlanNode, ...wiring: Wiring): Operator {
  switch (node.kind) {
    case 'source':
      return new Source(node, ...wiring);
    case 'values':
    case 'union':
      return new PassThrough(node, ...wiring);
    case 'calc':
      return new Calc(node, ...wiring);
    case 'normalize':
      return new Normalize(node, ...wiring);
    case 'drop-update-before':
      return new DropUpdateBefore(node, ...wiring);
    case 'expand':
      return new Expand(node, ...wiring);
    case 'replicate':
      return new Replicate(node, ...wiring);
    case 'unnest':
      return new Unnest(node, ...wiring);
    case 'group-aggregate':
      return new (node.batchSize ? BatchedGroupAggregate : GroupAggregate)(node, ...wiring);
    case 'regular-join':
      if (node.joinType === 'semi' || node.joinType === 'anti') return new SemiJoin(node, ...wiring);
      return new (node.batchSize ? BatchedJoin : RegularJoin)(node, ...wiring);
    case 'interval-join':
      return new IntervalJoin(node, ...wiring);
    case 'temporal-join':
      return new TemporalJoin(node, ...wiring);
    case 'lookup-join':
      return new LookupJoin(node, ...wiring);
    case 'window-assign':
      return byWindowKind(
        node,
        (aligned): Operator => new WindowAssign(aligned, ...wiring),
        (sessions) => new SessionAssign(sessions, ...wiring),
      );
    case 'window-aggregate':
    case 'group-window-aggregate':
      return createWindowAggregate(node, wiring);
    case 'window-top-n':
      return new WindowTopN(node, ...wiring);
    case 'window-deduplicate':
      return new WindowDeduplicate(node, ...wiring);
    case 'window-join':
      return new WindowJoin(node, ...wiring);
    case 'over-aggregate':
      return new OVER[node.time](node, ...wiring);
    case 'match':
      return new Match(node, ...wiring);
    case 'deduplicate':
      if (node.batchSize && node.keepLast && !node.eventTime) return new BatchedLastRow(node, ...wiring);
      return new (node.eventTime && !node.keepLast && !node.emits.update ? FirstRowOnWatermark : Deduplicate)(
        node,
        ...wiring,
      );
    case 'top-n':
      return createTopN(node, wiring);
    case 'limit':
      return createTopN(limitAsTopN(node), wiring);
    case 'temporal-sort':
      return new (node.eventTime ? EventTimeSort : ProcessingTimeSort)(node, ...wiring);
    case 'sink':
      return new (node.materialize ? MaterializingSink : Sink)(node, ...wiring);
  }
}

function createWindowAggregate(node: WindowAggregateNode, wiring: Wiring): Operator {
  if (hasAttachedWindow(node)) return new AttachedAggregate(node, ...wiring);
  return byWindowKind(
    node,
    (aligned): Operator =>
      new (node.kind === 'window-aggregate' ? SlicedAggregate : PanedAggregate)(aligned, ...wiring),
    (sessions) => new SessionAggregate(sessions, ...wiring),
  );
}

function createTopN(node: TopNNode, wiring: Wiring): Operator {
  if (node.strategy.kind === 'retract') return new RetractableTopN(node, ...wiring);
  if (node.strategy.kind === 'append-fast' && ranksByArrival(node)) return new FirstN(node, ...wiring);
  return new (node.first === 1 && node.last === 1 ? Top1 : FastTopN)(node, ...wiring);
}

function ranksByArrival({ order: [first, second], input }: TopNNode): boolean {
  return !!first && !second && !first.descending && input.columns[first.column]?.type.timeAttribute === 'proctime';
}
