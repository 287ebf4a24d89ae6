import { isDeepStrictEqual } from 'node:util';
import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { formatDuration } from '../../../model/time.ts';
import type { Column } from '../../../model/types.ts';
import { isTimestamp } from '../../../model/types.ts';
import type { QueryConfig } from '../../config.ts';
import type { Aggregation } from '../../logical/relation.ts';
import type { Over } from '../../logical/relations/over.ts';
import { survivingKeys } from '../keys.ts';
import { consumesChanges, EVERYTHING, takesOnlyInserts, whyRevising } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, plainColumn, positionalCall, positionOf, sortKeys } from '../lowered.ts';
import type { SortKey, Traits } from '../node.ts';
import { base, isInsertOnly, none, ONE_INPUT, plainInInput, unlessExpired, untilTime, whyPlain } from '../node.ts';
import { clause, inputTerms, orderTerms, termsAt } from '../terms.ts';
import type { Aggregating } from './aggregating.ts';
import { aggregateFacts, collectsValues, resultTerms } from './aggregating.ts';

/** Emits the input row, then the aggregates. The frame ends at the current row. */
export interface OverAggregateNode extends Aggregating {
  readonly kind: 'over-aggregate';
  readonly order: SortKey;
  /** `none` where the rows are ordered by a column that is no time attribute. */
  readonly time: 'rowtime' | 'proctime' | 'none';
  /** `preceding` is a number of rows or a duration, and is absent for UNBOUNDED. */
  readonly frame: { readonly unit: 'rows' | 'range'; readonly preceding?: number };
  readonly ttl: number;
}

const IN_TIME_ORDER = takesOnlyInserts('An OVER aggregate in time order');

const OVER_AGGREGATE: Traits<OverAggregateNode> = {
  name: () => 'OverAggregate',
  title: 'OVER',
  inputs: ONE_INPUT,
  terms: (node) => [...inputTerms(node), ...resultTerms(node)],
  whyPlain: plainInInput,
  windowing: none,
  upsertKeys: ({ input, keys }) => survivingKeys(input, keys),
  kinds: {
    ...consumesChanges((node: OverAggregateNode) => (node.time === 'none' ? EVERYTHING : IN_TIME_ORDER.modifies(node))),
    whyUpdating: (node) => whyRevising(node, 'OVER'),
  },
  state: ({ time, frame: { unit, preceding }, aggregates, ttl }) => {
    if (time === 'none') return unlessExpired('every row', 'nothing', ttl);
    if (preceding !== undefined && unit === 'range') return untilTime('the rows within the frame', time === 'rowtime');
    if (preceding !== undefined) return unlessExpired(`the last ${preceding + 1} rows of each key`, 'keys', ttl);
    return aggregates.some((call) => collectsValues(call, false))
      ? unlessExpired('the values that each key has had', 'nothing', ttl)
      : unlessExpired('the running result of each key', 'keys', ttl);
  },
  details: (node) => {
    const { unit, preceding } = node.frame;
    const distance = preceding === undefined ? 'UNBOUNDED' : unit === 'rows' ? preceding : formatDuration(preceding);
    return [
      clause('PARTITION BY', termsAt(node.input, node.keys)),
      clause('ORDER BY', orderTerms(node.input, [node.order])),
      `${unit.toUpperCase()} ${distance} PRECEDING`,
      clause('', resultTerms(node)),
    ];
  },
  facts: (node) => ({
    operator: node.kind,
    ...aggregateFacts(node),
    order: orderTerms(node.input, [node.order]),
    frame: node.frame,
  }),
};

const TOP_N = ' To keep the first rows of each key, filter on the row number outside: WHERE rn = 1, or rn <= 3.';
const OVERLOOKED =
  " This would be a Top-N, but Flink 2.2.0's planner overlooks the bound on the row number, because of";
const MISSED_TOP_N = {
  'behind-projection': `${OVERLOOKED} the other condition and the computed column beside it. Write that condition as IF(…, TRUE, FALSE), or select plain columns only.`,
  'second-bound': `${OVERLOOKED} a second bound further out. Keep only the tighter one, right above the ROW_NUMBER().`,
};

export function lowerOver({ aggregations, missedTopN, place }: Over, input: Lowered, { ttl }: QueryConfig): Lowered {
  const { window, call } = at(aggregations, 0);
  const refuse = (code: string, message: string): InvalidSubmission => new InvalidSubmission(code, message, place);
  if (aggregations.some((other) => !isDeepStrictEqual(other.window, window))) {
    throw refuse(
      'over-windows-differ',
      'On a stream, all OVER calls of one SELECT need the same window. Move one into a subquery.',
    );
  }
  const [order, secondKey] = sortKeys(input, window.order);
  const topN = missedTopN ? MISSED_TOP_N[missedTopN] : call.name === 'ROW_NUMBER' ? TOP_N : '';
  if (!order || secondKey) {
    throw refuse(
      'over-order',
      `On a stream, OVER needs an ORDER BY with exactly one column, usually the event time.${topN}`,
    );
  }
  if (order.descending) {
    throw refuse(
      'over-order',
      `On a stream, OVER runs in ascending order: the rows that come later are not there yet.${topN}`,
    );
  }
  if (!window.endsAtCurrentRow) throw refuse('over-frame', 'On a stream, a frame must end at CURRENT ROW.');
  const time = at(input.columns, order.column).type.timeAttribute ?? 'none';
  if (time === 'none' && window.preceding !== undefined) {
    const { name, type } = at(input.columns, order.column);
    const fix = isTimestamp(type)
      ? `${name} is a plain timestamp here. ${whyPlain(input.node, order.column)}`
      : 'Order by the watermarked column.';
    throw refuse('over-order', `A frame of limited length needs an ORDER BY on a time attribute. ${fix}`);
  }

  const node: OverAggregateNode = {
    kind: 'over-aggregate',
    ...base(
      OVER_AGGREGATE,
      [...input.columns, ...aggregations.map((aggregation) => resultColumn(aggregation, input))],
      place,
    ),
    input: input.node,
    keys: window.partition.map((field) => positionOf(input, field)),
    order,
    time,
    frame: { unit: window.unit, ...(window.preceding !== undefined && { preceding: window.preceding }) },
    aggregates: aggregations.map((aggregation) => positionalCall(aggregation.call, input)),
    ttl,
  };
  if (!isInsertOnly(node.input) && node.aggregates.some(({ name }) => name === 'LAG')) {
    throw refuse(
      'updating-input',
      'LAG cannot take a row back, and its input is updating. Give it an append-only input.',
    );
  }
  return lowered(node, [...input.ids, ...aggregations.map(({ field }) => field.id)]);
}

/** An OVER call that picks one of the event times, such as LAG, yields an event time on Flink. */
function resultColumn({ field, call }: Aggregation, input: Lowered): Column {
  const [argument] = call.args;
  const picks = argument?.kind === 'column' && ['MIN', 'MAX', 'FIRST_VALUE', 'LAST_VALUE', 'LAG'].includes(call.name);
  const timeAttribute = picks && input.columns[input.ids.indexOf(argument.index)]?.type.timeAttribute;
  return timeAttribute === 'rowtime'
    ? { name: field.name, type: { ...field.type, timeAttribute } }
    : plainColumn(field);
}
