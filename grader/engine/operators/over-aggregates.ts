import type { AggregateCall } from '../../sql/expressions/expr.ts';
import type { OverAggregateNode } from '../../sql/plan/nodes/over-aggregate.ts';
import type { Aggregates } from '../runtime/aggregates.ts';
import type { Compiler } from '../runtime/compiler.ts';

/** On a stream Flink gives these no sort key to find ties by, so each only counts the rows of its frame. */
const RANKING_FUNCTIONS = ['ROW_NUMBER', 'RANK', 'DENSE_RANK'];

/** The accumulators of a frame. Only a bounded frame lets rows go. */
export function overAggregates({ aggregates, frame }: OverAggregateNode, compiler: Compiler): () => Aggregates {
  const asCount = (call: AggregateCall): AggregateCall =>
    RANKING_FUNCTIONS.includes(call.name) ? { ...call, name: 'COUNT' } : call;
  return compiler.aggregates(aggregates.map(asCount), frame.preceding !== undefined);
}
