import { InvalidSubmission } from '../../model/errors.ts';
import type { OverAggregateNode, WindowAggregateNode } from './nodes.ts';

/** Refuses an aggregate function where its operator needs something of it that Flink's version cannot do. */
export function checkAggregates(node: OverAggregateNode | WindowAggregateNode): void {
  const lacking = (...names: string[]): string | undefined =>
    node.aggregates.find(({ name }) => names.includes(name))?.name;
  if (node.kind === 'over-aggregate') {
    if (node.time === 'none' && lacking('LAG')) {
      throw new InvalidSubmission(
        'over-order',
        'LAG needs an ORDER BY on a time attribute. Order by the watermarked column.',
        node.place,
      );
    }
    return;
  }
  const name = mergesParts(node) && lacking('FIRST_VALUE', 'LAST_VALUE');
  if (name) {
    throw new InvalidSubmission(
      'aggregate-cannot-merge',
      `A ${node.window.kind.toUpperCase()} window is merged from parts, and ${name} cannot be. Use MIN or MAX, or rank the window's rows with ROW_NUMBER().`,
      node.place,
    );
  }
}

function mergesParts({ window, by }: WindowAggregateNode): boolean {
  return window.kind === 'session' || (window.kind !== 'tumble' && 'time' in by);
}
