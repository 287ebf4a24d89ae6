import { at } from '../../model/arrays.ts';
import type { OperatorSummary, PlanSummary } from '../../model/plan-summary.ts';
import type { QueryConfig } from '../config.ts';
import { explain } from './explain.ts';
import { inputsOf, isInsertOnly } from './node.ts';
import type { SinkNode } from './nodes/sink.ts';
import type { PlanNode } from './plan.ts';
import { termsOf } from './terms.ts';

/** To a diagnosis, several INSERTs into one table are a union. */
export function summarize(roots: readonly SinkNode[], config: QueryConfig): PlanSummary {
  const inputs = roots.map(({ input }) => summaryOf(input));
  const mode = inputs.some((input) => input.mode === 'updating') ? 'updating' : 'append';
  return {
    root: inputs.length === 1 ? at(inputs, 0) : { operator: 'union', mode, inputs },
    outputs: termsOf(at(roots, 0).input),
    nodes: roots.flatMap(explain),
    settings: config.written,
  };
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
