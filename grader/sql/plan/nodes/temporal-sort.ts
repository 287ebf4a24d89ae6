import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { isTimestamp } from '../../../model/types.ts';
import type { Sort } from '../../logical/relations/sort.ts';
import { survivingKeys } from '../keys.ts';
import { takesOnlyInserts } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, sortKeys } from '../lowered.ts';
import type { SortKey, Traits, Unary } from '../node.ts';
import { base, none, ONE_INPUT, plainInInput, untilTime, whyPlain } from '../node.ts';
import { clause, inputTerms, orderTerms } from '../terms.ts';

/** ORDER BY an ascending time attribute, then by the rest of `order`. */
export interface TemporalSortNode extends Unary {
  readonly kind: 'temporal-sort';
  readonly eventTime: boolean;
  readonly order: readonly SortKey[];
}

const TEMPORAL_SORT: Traits<TemporalSortNode> = {
  name: () => 'TemporalSort',
  title: 'ORDER BY',
  inputs: ONE_INPUT,
  terms: inputTerms,
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ input, order }) =>
    survivingKeys(
      input,
      order.map(({ column }) => column),
    ),
  kinds: takesOnlyInserts('A sort by time'),
  state: ({ eventTime }) => untilTime('the rows whose time has not come', eventTime),
  details: ({ input, order }) => [clause('ORDER BY', orderTerms(input, order))],
  facts: () => ({ operator: 'sort' }),
};

export function lowerTemporalSort(sort: Sort, input: Lowered): Lowered {
  const order = sortKeys(input, sort.order);
  const { column, descending } = at(order, 0);
  const { name, type } = at(input.columns, column);
  const { timeAttribute } = type;
  if (!timeAttribute || descending) {
    const plain = !timeAttribute && isTimestamp(type);
    const reason = plain ? ` ${name} is a plain timestamp here. ${whyPlain(input.node, column)}` : '';
    throw new InvalidSubmission(
      'sort-without-time',
      `A stream never ends, so it can be sorted only by an ascending time attribute, or with a LIMIT.${reason} Row order is not graded: remove the ORDER BY.`,
      sort.place,
    );
  }
  const node = { ...base(TEMPORAL_SORT, input.columns, sort.place), input: input.node, order };
  return lowered({ kind: 'temporal-sort', ...node, eventTime: timeAttribute === 'rowtime' }, input.ids);
}
