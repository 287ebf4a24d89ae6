import { isDeepStrictEqual } from 'node:util';
import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { Column } from '../../model/types.ts';
import type { Aggregation, Over } from '../logical/relation.ts';
import { checkAggregates } from './aggregate-abilities.ts';
import { base, type Lowered, lowered, plainColumn, positionalCall, positionOf, sortKeys } from './lowered.ts';
import type { OverAggregateNode } from './nodes.ts';

const TOP_N = ' To keep the first rows of each key, filter on the row number outside: WHERE rn = 1, or rn <= 3.';
const OVERLOOKED =
  " This would be a Top-N, but Flink 2.2.0's planner overlooks the bound on the row number, because of";
const MISSED_TOP_N = {
  'behind-projection': `${OVERLOOKED} the other condition and the computed column beside it. Write that condition as IF(…, TRUE, FALSE), or select plain columns only.`,
  'second-bound': `${OVERLOOKED} a second bound further out. Keep only the tighter one, right above the ROW_NUMBER().`,
};

export function lowerOver({ aggregations, missedTopN, place }: Over, input: Lowered, ttl: number): Lowered {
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
    throw refuse(
      'over-order',
      'A frame of limited length needs an ORDER BY on a time attribute. Order by the watermarked column.',
    );
  }

  const node: OverAggregateNode = {
    kind: 'over-aggregate',
    ...base([...input.columns, ...aggregations.map((aggregation) => resultColumn(aggregation, input))], place),
    input: input.node,
    keys: window.partition.map((field) => positionOf(input, field)),
    order,
    time,
    frame: { unit: window.unit, ...(window.preceding !== undefined && { preceding: window.preceding }) },
    aggregates: aggregations.map((aggregation) => positionalCall(aggregation.call, input)),
    ttl,
  };
  checkAggregates(node);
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
