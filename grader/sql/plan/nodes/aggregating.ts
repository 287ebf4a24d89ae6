// What the aggregates have in common.

import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import type { AggregateTerm, Term } from '../../../model/plan-summary.ts';
import type { Column } from '../../../model/types.ts';
import type { AggregateCall } from '../../expressions/expr.ts';
import { columnsOf } from '../../expressions/expr.ts';
import type { Field } from '../../logical/relation.ts';
import type { Aggregate } from '../../logical/relations/aggregate.ts';
import type { Lowered } from '../lowered.ts';
import { plainColumn, positionalCall, positionOf } from '../lowered.ts';
import type { Unary } from '../node.ts';
import { composed, termOf, termsAt, termsOf } from '../terms.ts';
import type { WindowKeys } from '../windowing.ts';
import { windowKeys } from '../windowing.ts';
import { materialize } from './calc.ts';

export interface Aggregating extends Unary {
  readonly keys: readonly number[];
  readonly aggregates: readonly AggregateCall[];
}

export function aggregateFacts({ input, keys, aggregates }: Aggregating): {
  keys: Term[];
  aggregates: AggregateTerm[];
} {
  const terms = termsOf(input);
  return {
    keys: termsAt(input, keys),
    aggregates: aggregates.map(({ name, args, distinct }) => ({
      name,
      distinct,
      args: args.map((arg) => termOf(arg, terms)),
    })),
  };
}

export function resultTerms(node: Aggregating): Term[] {
  return aggregateFacts(node).aggregates.map(({ name, args, distinct }) => {
    const list = args.map(({ text }) => text).join(', ') || (name === 'COUNT' ? '*' : '');
    return composed(`${name}(${distinct ? 'DISTINCT ' : ''}${list})`, args);
  });
}

const COLLECTS = /^(LISTAGG|COLLECT|ARRAY_AGG|JSON_(ARRAY|OBJECT)AGG|PERCENTILE)$/;
const COLLECTS_TO_RETRACT = /^(MIN|MAX|FIRST_VALUE|LAST_VALUE)$/;

/** Whether a call holds on to the values that it has seen, and not just to a running result. */
export function collectsValues({ name, distinct }: AggregateCall, retracts: boolean): boolean {
  return distinct || COLLECTS.test(name) || (retracts && COLLECTS_TO_RETRACT.test(name));
}

/** A GROUP BY, before its operator is chosen. */
export interface AggregateParts {
  readonly input: Lowered;
  readonly keys: readonly number[];
  /** Set where the keys hold the start and end of a window TVF. */
  readonly windowed: WindowKeys | undefined;
  readonly aggregates: readonly AggregateCall[];
  readonly results: readonly Column[];
  readonly resultIds: readonly number[];
  readonly place: Place | undefined;
}

export function aggregateParts(aggregate: Aggregate, source: Lowered): AggregateParts {
  const keys = aggregate.keys.map((key) => positionOf(source, key));
  const windowed = aggregate.groupWindow ? undefined : windowKeys(source.node, keys);
  const operands = aggregate.aggregations.flatMap(({ call }) => call.args.flatMap(columnsOf));
  const input = materialize(source, (_, position) =>
    keys.includes(position)
      ? windowed?.windowing.properties[position] !== 'time'
      : windowed !== undefined && operands.includes(at(source.ids, position)),
  );
  return {
    input,
    keys,
    windowed,
    aggregates: aggregate.aggregations.map(({ call }) => positionalCall(call, input)),
    results: aggregate.aggregations.map(({ field }) => (staysEventTime(field, aggregate) ? field : plainColumn(field))),
    resultIds: aggregate.aggregations.map(({ field }) => field.id),
    place: aggregate.place,
  };
}

/** In a group window without keys, Flink casts the MIN or MAX of a NOT NULL event time back to that type. */
function staysEventTime({ type }: Field, { groupWindow, keys }: Aggregate): boolean {
  return groupWindow !== undefined && keys.length === 0 && type.timeAttribute === 'rowtime' && !type.nullable;
}
