import type { Window } from '../../logical/window.ts';
// What the operators behind ROW_NUMBER() and LIMIT have in common.

import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { OrderTerm, Term } from '../../../model/plan-summary.ts';
import type { Rank } from '../../logical/relations/rank.ts';
import type { Layout, Lowered } from '../lowered.ts';
import { positionOf, sortKeys } from '../lowered.ts';
import type { Node, SortKey, Unary } from '../node.ts';
import { onLine } from '../node.ts';
import { clause, composed, inputTerms, orderTerms, termsAt } from '../terms.ts';
import { windowKeys } from '../windowing.ts';

/** Row numbers, from 1 and inclusive. */
export interface RowRange {
  readonly first: number;
  readonly last: number;
}

/** Keeps a range of each partition's rows. */
export interface Ranked extends Unary, RowRange {
  readonly keys: readonly number[];
  readonly order: readonly SortKey[];
  /** Whether the row number follows the input row, as a BIGINT. */
  readonly emitsRank: boolean;
}

/** Keeps each partition's first or last row in time. */
export interface Deduplicated extends Unary {
  readonly keys: readonly number[];
  readonly time: number;
  readonly keepLast: boolean;
}

export function rankedTerms(node: Ranked): readonly Term[] {
  return node.emitsRank ? [...inputTerms(node), composed('ROW_NUMBER()', [])] : inputTerms(node);
}

export function whyReplacing(node: Node): string {
  return `the ranking${onLine(node)} replaces its rows as more input arrives`;
}

interface RankFacts {
  readonly keys: readonly Term[];
  readonly order: readonly OrderTerm[];
  readonly limit: number;
}

export function rankFacts(node: Ranked | Deduplicated): RankFacts {
  const [order, limit] =
    'order' in node ? [node.order, node.last] : [[{ column: node.time, descending: node.keepLast }], 1];
  return { keys: termsAt(node.input, node.keys), order: orderTerms(node.input, order), limit };
}

export function rankDetails(node: Ranked | Deduplicated): string[] {
  const { keys, order, limit } = rankFacts(node);
  const range = printRange({ first: 'first' in node ? node.first : 1, last: limit });
  return [clause('PARTITION BY', keys), clause('ORDER BY', order), range];
}

export function printRange({ first, last }: RowRange): string {
  return first === last ? `row ${first}` : `rows ${first} to ${last}`;
}

/** A filtered ROW_NUMBER(), before its operator is chosen. */
export interface RankParts extends Layout {
  readonly ranked: Omit<Ranked, keyof Node>;
  /** Set where it keeps one row of each key, by a time attribute alone. */
  readonly byTime: (Omit<Deduplicated, keyof Node> & { readonly eventTime: boolean }) | undefined;
  readonly place: Place | undefined;
}

export function rankParts({ partition, number, first, last, place, ...rank }: Rank, input: Lowered): RankParts {
  const keys = partition.map((field) => positionOf(input, field));
  const order = sortKeys(input, rank.order);
  const { column: time, descending: keepLast } = at(order, 0);
  const attribute = last === 1 && order.length === 1 ? at(input.columns, time).type.timeAttribute : undefined;
  return {
    ranked: { input: input.node, keys, order, first, last, emitsRank: number !== undefined },
    byTime: attribute && { input: input.node, keys, time, keepLast, eventTime: attribute === 'rowtime' },
    columns: number ? [...input.columns, number] : input.columns,
    ids: number ? [...input.ids, number.id] : input.ids,
    place,
  };
}

/** A partition within a window. `keys` leaves out the window's start and end. */
export interface RankedWindow {
  readonly keys: readonly number[];
  readonly window: Window;
  readonly windowEnd: number;
}

export function rankedWindow({ ranked: { input, keys }, byTime, place }: RankParts): RankedWindow | undefined {
  const windowed = windowKeys(input, keys);
  if (!windowed) return undefined;
  const { window, time, properties } = windowed.windowing;
  if (time.timeAttribute === 'proctime' || byTime?.eventTime === false) {
    throw new InvalidSubmission(
      'window-in-processing-time',
      'Flink ranks the rows of a window only in event time. Use the watermarked column.',
      place,
    );
  }
  const others = keys.filter((key) => properties[key] !== 'start' && properties[key] !== 'end');
  return { keys: others, window, windowEnd: windowed.end };
}
