import { at } from '../../model/arrays.ts';
import { InvalidSubmission } from '../../model/errors.ts';
import type { Rank, Sort } from '../logical/relation.ts';
import { base, type Lowered, lowered, positionOf, sortKeys } from './lowered.ts';
import { isInsertOnly, type PlanNode } from './nodes.ts';
import { windowKeys } from './window-columns.ts';

export function lowerRank(rank: Rank, input: Lowered, ttl: number): Lowered {
  const { first, last, place } = rank;
  const keys = rank.partition.map((field) => positionOf(input, field));
  const order = sortKeys(input, rank.order);
  const shared = { ...base(rank.number ? [...input.columns, rank.number] : input.columns, place), input: input.node };
  const ranking = { ...shared, order, first, last, emitsRank: rank.number !== undefined };
  const done = (node: PlanNode): Lowered => lowered(node, rank.number ? [...input.ids, rank.number.id] : input.ids);

  const { column: time, descending: keepLast } = at(order, 0);
  const attribute = last === 1 && order.length === 1 ? at(input.columns, time).type.timeAttribute : undefined;
  const windowed = windowKeys(input.node, keys);
  if (windowed) {
    if (windowed.windowing.time.timeAttribute === 'proctime' || attribute === 'proctime') {
      throw new InvalidSubmission(
        'window-in-processing-time',
        'Flink ranks the rows of a window only in event time. Use the watermarked column.',
        place,
      );
    }
    const inWindow = {
      keys: keys.filter(
        (key) => windowed.windowing.properties[key] !== 'start' && windowed.windowing.properties[key] !== 'end',
      ),
      windowEnd: windowed.end,
    };
    return done(
      attribute
        ? { kind: 'window-deduplicate', ...shared, ...inWindow, time, keepLast }
        : { kind: 'window-top-n', ...ranking, ...inWindow },
    );
  }
  if (attribute && isInsertOnly(input.node)) {
    return done({ kind: 'deduplicate', ...shared, keys, eventTime: attribute === 'rowtime', time, keepLast, ttl });
  }
  return done({ kind: 'top-n', ...ranking, keys, isSort: false, strategy: { kind: 'retract' }, ttl });
}

export function lowerSort(sort: Sort, input: Lowered, ttl: number): Lowered {
  const { limit, offset, place } = sort;
  const order = sortKeys(input, sort.order);
  if (limit === undefined) {
    const { column, descending } = at(order, 0);
    const { timeAttribute } = at(input.columns, column).type;
    if (timeAttribute && !descending) {
      return lowered(
        {
          kind: 'temporal-sort',
          ...base(input.columns, place),
          input: input.node,
          eventTime: timeAttribute === 'rowtime',
          order,
        },
        input.ids,
      );
    }
    throw new InvalidSubmission(
      'sort-without-time',
      'A stream never ends, so it can be sorted only by an ascending time attribute, or with a LIMIT. Row order is not graded: remove the ORDER BY.',
      place,
    );
  }

  const limited = { ...base(input.columns, place), input: input.node, first: offset + 1, last: offset + limit, ttl };
  const node: PlanNode =
    order.length === 0
      ? { kind: 'limit', ...limited }
      : { kind: 'top-n', ...limited, keys: [], order, emitsRank: false, isSort: true, strategy: { kind: 'retract' } };
  return lowered(node, input.ids);
}
