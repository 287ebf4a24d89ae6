import { InvalidSubmission } from '../../model/errors.ts';
import { isInsertOnly, type OverAggregateNode, type WindowAggregateNode } from './nodes.ts';

/** Refuses an aggregate function where its operator needs something of it that Flink's version cannot do. */
export function checkAggregates(node: OverAggregateNode | WindowAggregateNode): void {
  const lacking = (...names: string[]): string | undefined =>
    node.aggregates.find(({ name }) => names.includes(name))?.name;
  if (node.kind === 'over-aggregate') {
    if (!isInsertOnly(node.input) && lacking('LAG')) {
      throw new InvalidSubmission(
        'updating-input',
        'LAG cannot take a row back, and its input is updating. Give it an append-only input.',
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
