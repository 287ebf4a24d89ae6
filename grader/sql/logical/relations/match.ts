import type { AggregateCall, Expr } from '../../expressions/expr.ts';
import { ref } from '../fields.ts';
import {
  cannotTell,
  type Field,
  type Item,
  ONE_CHILD,
  type OneChild,
  type Ordering,
  type RelationTraits,
} from '../relation.ts';
import { partitionAndOrder, printPartitions } from './over.ts';

/** One variable of a pattern, which takes from `min` to `max` rows in a row. */
export interface PatternVariable {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** The next variable may then take only a row that this one would not. */
  readonly greedy: boolean;
  /** Over the readings. */
  readonly condition: Expr | undefined;
}

/** Where the search goes on after a match. */
export type Skip =
  { readonly to: 'past-last-row' | 'next-row' } | { readonly to: 'first' | 'last'; readonly variable: string };

/**
 * A value that DEFINE or MEASURES takes from the rows of one variable, or from all rows where it names none. Its
 * expressions are over one input row.
 */
export type Reading = { readonly variable: string | undefined } & (
  | { readonly kind: 'first' | 'last'; readonly offset: number; readonly value: Expr }
  | { readonly kind: 'aggregate'; readonly call: AggregateCall }
  /** MATCH_ROWTIME(). */
  | { readonly kind: 'time' }
);

/** MATCH_RECOGNIZE. For each match it emits the partition's keys, under the same ids, and then the measures. */
export interface Match extends OneChild {
  readonly kind: 'match';
  readonly partition: readonly Field[];
  readonly order: readonly Ordering[];
  readonly pattern: readonly PatternVariable[];
  readonly readings: readonly (Reading & { readonly field: Field })[];
  /** Over the readings. */
  readonly measures: readonly Item[];
  readonly skip: Skip;
  /** A match must last less than this, and 0 is no limit. */
  readonly within: number;
}

export const MATCH: RelationTraits<Match> = {
  children: ONE_CHILD,
  fields: ({ partition, measures }) => [...partition, ...measures.map(({ field }) => field)],
  expressions: (match) => [
    ...partitionAndOrder(match),
    ...match.readings.flatMap((reading) =>
      'value' in reading ? [reading.value] : 'call' in reading ? reading.call.args : [],
    ),
  ],
  isUniqueOn: cannotTell,
  print: (match, show) =>
    `(${printPattern(match.pattern)}) ${printPartitions(match, show)} measures (${match.measures.map(({ field }) => show(ref(field))).join(', ')})`,
};

export function printPattern(pattern: readonly PatternVariable[]): string {
  const print = ({ name, min, max, greedy }: PatternVariable): string => {
    const range = min === max ? `{${min}}` : `{${min},${Number.isFinite(max) ? max : ''}}`;
    const short = { '{1}': '', '{0,1}': '?', '{0,}': '*', '{1,}': '+' }[range] ?? range;
    return `${name}${short}${greedy || min === max || short === '?' ? '' : '?'}`;
  };
  return pattern.map(print).join(' ');
}
