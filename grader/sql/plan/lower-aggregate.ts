import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { formatDuration } from '../../model/time.ts';
import { type Column, materialized } from '../../model/types.ts';
import { type AggregateCall, column, columnsOf, type Expr } from '../expressions/expr.ts';
import type { Aggregate, Field, GroupWindow } from '../logical/relation.ts';
import { checkAggregates } from './aggregate-abilities.ts';
import { base, type Lowered, lowered, materialize, plainColumn, positionalCall, positionOf } from './lowered.ts';
import type { CalcNode, GroupAggregateNode, PlanNode, Window, WindowAggregateNode } from './nodes.ts';
import { type WindowKeys, windowKeys } from './window-columns.ts';

/** What the three kinds of aggregate share. */
interface Parts {
  readonly input: Lowered;
  readonly keys: readonly number[];
  readonly aggregates: readonly AggregateCall[];
  readonly results: readonly Column[];
  readonly resultIds: readonly number[];
  readonly place: Place | undefined;
}

export function lowerAggregate(aggregate: Aggregate, source: Lowered, ttl: number): Lowered {
  const keys = aggregate.keys.map((key) => positionOf(source, key));
  const windowed = aggregate.groupWindow ? undefined : windowKeys(source.node, keys);
  const operands = aggregate.aggregations.flatMap(({ call }) => call.args.flatMap(columnsOf));
  const input = materialize(source, (_, position) =>
    keys.includes(position)
      ? windowed?.windowing.properties[position] !== 'time'
      : windowed !== undefined && operands.includes(at(source.ids, position)),
  );
  const parts: Parts = {
    input,
    keys,
    aggregates: aggregate.aggregations.map(({ call }) => positionalCall(call, input)),
    results: aggregate.aggregations.map(({ field }) => (staysEventTime(field, aggregate) ? field : plainColumn(field))),
    resultIds: aggregate.aggregations.map(({ field }) => field.id),
    place: aggregate.place,
  };
  if (aggregate.groupWindow) return groupWindowAggregate(parts, aggregate.groupWindow);
  return (windowed && windowAggregate(parts, windowed)) ?? groupAggregate(parts, aggregate.ttl ?? ttl);
}

/** In a group window without keys, Flink casts the MIN or MAX of a NOT NULL event time back to that type. */
function staysEventTime({ type }: Field, { groupWindow, keys }: Aggregate): boolean {
  return groupWindow !== undefined && keys.length === 0 && type.timeAttribute === 'rowtime' && !type.nullable;
}

function groupAggregate({ input, keys, aggregates, results, resultIds, place }: Parts, ttl: number): Lowered {
  const columns = [...keys.map((key) => plainColumn(at(input.columns, key))), ...results];
  const node: GroupAggregateNode = {
    kind: 'group-aggregate',
    ...base(columns, place),
    input: input.node,
    keys,
    aggregates,
    ttl,
  };
  return lowered(node, [...keys.map((key) => at(input.ids, key)), ...resultIds]);
}

function groupWindowAggregate(parts: Parts, { window, time, properties }: GroupWindow): Lowered {
  const { input, keys, aggregates, results, resultIds, place } = parts;
  const columns = [...keys.map((key) => at(input.columns, key)), ...results, ...properties.map(({ field }) => field)];
  const node: WindowAggregateNode = {
    kind: 'group-window-aggregate',
    ...base(columns, place),
    input: input.node,
    window,
    eventTime: time.type.timeAttribute === 'rowtime',
    by: { time: positionOf(input, time) },
    keys,
    aggregates,
    properties: properties.map(({ property }) => property),
  };
  checkAggregates(node);
  return lowered(node, [
    ...keys.map((key) => at(input.ids, key)),
    ...resultIds,
    ...properties.map(({ field }) => field.id),
  ]);
}

function windowAggregate(parts: Parts, { windowing, start, end, others }: WindowKeys): Lowered | undefined {
  const { input, keys, aggregates, results, resultIds, place } = parts;
  const { window, time, partition } = windowing;
  const eventTime = time.timeAttribute === 'rowtime';
  if (
    window.kind === 'session' &&
    (partition.length !== others.length || !others.every((key) => partition.includes(key)))
  )
    return undefined;
  const read = aggregates.flatMap(({ args, filter }) => [...args, ...(filter ? [filter] : [])]).flatMap(columnsOf);
  const merged = read.some((position) => windowing.properties[position]) ? undefined : withoutAssigner(input.node);
  // A processing-time window can close only where the aggregate assigns it too.
  if (!eventTime && !merged) return undefined;
  checkSlices(window, place);

  const propertyKeys = keys.filter((key) => !others.includes(key));
  const columnAt = (key: number): Column => at(input.columns, key);
  const node: WindowAggregateNode = {
    kind: 'window-aggregate',
    ...base([...others.map(columnAt), ...results, ...propertyKeys.map(columnAt)], place),
    input: merged ?? input.node,
    window,
    eventTime,
    by: merged ? { time: merged.columns.length - 1 } : { start, end },
    keys: others,
    aggregates,
    properties: propertyKeys.flatMap((key) => windowing.properties[key] ?? []),
  };
  checkAggregates(node);
  const idAt = (key: number): number => at(input.ids, key);
  return lowered(node, [...others.map(idAt), ...resultIds, ...propertyKeys.map(idAt)]);
}

/**
 * The input with its window TVF taken out, and the time attribute added as a last column. Flink merges the TVF into the
 * aggregate only across a Calc, and one that computes nothing with the window's columns.
 */
function withoutAssigner(calc: PlanNode): CalcNode | undefined {
  if (calc.kind !== 'calc' || calc.input.kind !== 'window-assign') return undefined;
  const [{ input, time }, { projection, condition }] = [calc.input, calc];
  const readsWindow = (expr: Expr): boolean => columnsOf(expr).some((position) => position >= input.columns.length);
  if (projection.some((expr) => expr.kind === 'call' && readsWindow(expr)) || (condition && readsWindow(condition))) {
    return undefined;
  }
  const timeColumn = at(input.columns, time);
  const blank = ({ type }: Expr): Expr => ({ kind: 'literal', type: materialized(type), value: null });
  return {
    kind: 'calc',
    ...base([...calc.columns, timeColumn], calc.place),
    input,
    projection: [...projection.map((expr) => (readsWindow(expr) ? blank(expr) : expr)), column(time, timeColumn.type)],
    ...(condition && { condition }),
  };
}

function checkSlices(window: Window, place: Place | undefined): void {
  const [part, step] =
    window.kind === 'hop' ? ['slide', window.slide] : window.kind === 'cumulate' ? ['step', window.step] : [];
  if (step === undefined || window.kind === 'session' || window.size % step === 0) return;
  throw new InvalidSubmission(
    'window-interval',
    `A window's size must be a multiple of its ${part}, and ${formatDuration(window.size)} is no multiple of ${formatDuration(step)}. ` +
      `The ${part} is written first, then the size.`,
    place,
  );
}
