import type { Expr } from '../../expressions/expr.ts';
import { among, ref } from '../fields.ts';
import type { Aggregation, Field, OneChild, Ordering, RelationTraits } from '../relation.ts';
import { ONE_CHILD } from '../relation.ts';
import { argumentsOf, printAggregation } from './aggregate.ts';
import { printOrder } from './sort.ts';

export const RANKING_FUNCTIONS: ReadonlySet<string> = new Set(['ROW_NUMBER', 'RANK', 'DENSE_RANK']);

export interface OverWindow {
  readonly partition: readonly Field[];
  readonly order: readonly Ordering[];
  readonly unit: 'rows' | 'range';
  readonly preceding?: number | undefined;
  readonly endsAtCurrentRow: boolean;
}

export interface Over extends OneChild {
  readonly kind: 'over';
  /** Unset while Flink still holds the calls inside their SELECT's projection. */
  readonly isSplit?: boolean;
  /** Set where Flink overlooks the filter that would make it a Top-N. */
  readonly missedTopN?: 'behind-projection' | 'second-bound';
  readonly aggregations: readonly (Aggregation & { readonly window: OverWindow })[];
}

export const OVER: RelationTraits<Over> = {
  children: ONE_CHILD,
  fields: ({ input, aggregations }, { fieldsOf }) => [...fieldsOf(input), ...aggregations.map(({ field }) => field)],
  expressions: ({ aggregations }) =>
    aggregations.flatMap((aggregation) => [...argumentsOf(aggregation), ...partitionAndOrder(aggregation.window)]),
  isUniqueOn: ({ input }, ids, { fieldsOf, isUniqueOn }) => {
    const own = among(fieldsOf(input), ids);
    const unique = isUniqueOn(input, own);
    return unique || (own.size < ids.size ? undefined : unique);
  },
  print: ({ aggregations }, show) =>
    aggregations.map((each) => `${printAggregation(each, show)} ${printPartitions(each.window, show)}`).join(', '),
};

type Partitions = Pick<OverWindow, 'partition' | 'order'>;

export function partitionAndOrder({ partition, order }: Partitions): Expr[] {
  return [...partition, ...order.map(({ field }) => field)].map(ref);
}

export function printPartitions({ partition, order }: Partitions, show: (expr: Expr) => string): string {
  return `by (${partition.map(ref).map(show).join(', ')}) ${printOrder(order, show)}`;
}
