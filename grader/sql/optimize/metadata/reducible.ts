import type { AggregateCall, ColumnExpr } from '../../expressions/expr.ts';
import type { Aggregate } from '../../logical/relation.ts';

/** Flink looks for simpler forms of an aggregate's calls only where one of them is a SUM or an AVG. */
export function isReducible({ aggregations, hadSum }: Aggregate): boolean {
  return hadSum === true || aggregations.some(({ call }) => call.name === 'SUM' || call.name === 'AVG');
}

/** The key whose value a call must have, as MAX(k) does with GROUP BY k. */
export function keyYieldedBy(
  { name, args: [operand], filter }: AggregateCall,
  keys: ReadonlySet<number>,
): ColumnExpr | undefined {
  const picks = ['AVG', 'MIN', 'MAX', 'FIRST_VALUE', 'LAST_VALUE'].includes(name) && !filter;
  return picks && operand?.kind === 'column' && keys.has(operand.index) ? operand : undefined;
}
