import { at } from '../../model/arrays.ts';
import type { OperatorSummary, PlanSummary } from '../../model/plan-summary.ts';
import type { QueryConfig } from '../config.ts';
import { explain } from './explain.ts';
import { inputsOf, isInsertOnly } from './node.ts';
import type { SinkNode } from './nodes/sink.ts';
import type { PlanNode } from './plan.ts';
import { termsOf } from './terms.ts';

export function summarize(root: SinkNode, config: QueryConfig): PlanSummary {
  return { root: summaryOf(root.input), outputs: termsOf(root.input), nodes: explain(root), settings: config.written };
}

function summaryOf(node: PlanNode): OperatorSummary {
  const inputs = inputsOf(node).map(summaryOf);
  if (node.kind === 'lookup-join')
    inputs.push({ operator: 'source', table: node.table, source: 'lookup', mode: 'append', inputs: [] });
  const facts = node.traits.facts(node);
  if (!facts) return at(inputs, 0);
  return {
    ...facts,
    mode: isInsertOnly(node) ? 'append' : 'updating',
    inputs,
    ...(node.place && { place: node.place }),
  };
}
