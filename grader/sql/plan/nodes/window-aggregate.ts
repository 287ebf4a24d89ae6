import { at } from '../../../model/arrays.ts';
import type { Place } from '../../../model/errors.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import type { Term } from '../../../model/plan-summary.ts';
import { formatDuration } from '../../../model/time.ts';
import type { Column } from '../../../model/types.ts';
import { materialized } from '../../../model/types.ts';
import type { QueryConfig } from '../../config.ts';
import type { Expr } from '../../expressions/expr.ts';
import { column, columnsOf } from '../../expressions/expr.ts';
import type { GroupWindow } from '../../logical/relations/aggregate.ts';
import type { Window, WindowProperty } from '../../logical/window.ts';
import { printWindow, windowSize } from '../../logical/window.ts';
import { leading } from '../keys.ts';
import { consumesChanges, INSERTS } from '../kinds.ts';
import type { Lowered } from '../lowered.ts';
import { lowered, positionOf } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, none, ONE_INPUT, untilTime } from '../node.ts';
import type { PlanNode } from '../plan.ts';
import { clause, termsAt, termsOf, windowTerm } from '../terms.ts';
import { behind, onLocalClock, onlyWindowTime, windowingOf } from '../windowing.ts';
import type { AggregateParts, Aggregating } from './aggregating.ts';
import { aggregateFacts, resultTerms } from './aggregating.ts';
import type { CalcNode } from './calc.ts';
import { CALC } from './calc.ts';

/** Emits the keys, the aggregates, then the properties, once for each window. */
export interface WindowAggregateNode extends Aggregating {
  /** The second is Flink's older operator, behind `GROUP BY TUMBLE(…)`. */
  readonly kind: 'window-aggregate' | 'group-window-aggregate';
  readonly window: Window;
  readonly eventTime: boolean;
  /** Rows are assigned by a time attribute, or come with their window attached. */
  readonly by: { readonly time: number } | { readonly start: number; readonly end: number };
  readonly properties: readonly WindowProperty[];
}

const WINDOW_AGGREGATE: Traits<WindowAggregateNode> = {
  name: () => 'WindowAggregate',
  title: 'window aggregate',
  inputs: ONE_INPUT,
  terms: (node) => [...termsAt(node.input, node.keys), ...resultTerms(node), ...node.properties.map(windowTerm)],
  whyPlain: onlyWindowTime,
  windowing: ({ window, input, by, keys, aggregates, properties }) => {
    const time = 'time' in by ? at(input.columns, by.time).type : windowingOf(input)?.time;
    const partition = leading(keys.length);
    return time && { window, time, partition, properties: behind(keys.length + aggregates.length, properties) };
  },
  upsertKeys: () => [],
  kinds: consumesChanges(() => INSERTS),
  state: ({ eventTime }) => untilTime('one row for each group of each open window', eventTime),
  details: (node) => [
    `${printWindow(node.window)} on ${timeTerm(node).text}`,
    clause('GROUP BY', termsAt(node.input, node.keys)),
    clause('', resultTerms(node)),
  ],
  facts: (node) => ({
    operator: 'window-aggregate',
    window: node.window.kind,
    size: windowSize(node.window),
    ...('slide' in node.window && { step: node.window.slide }),
    ...('step' in node.window && { step: node.window.step }),
    time: timeTerm(node),
    ...aggregateFacts(node),
  }),
};

const GROUP_WINDOW_AGGREGATE: Traits<WindowAggregateNode> = {
  ...WINDOW_AGGREGATE,
  name: () => 'GroupWindowAggregate',
  windowing: none,
  upsertKeys: ({ keys, aggregates, properties }) =>
    properties.map((_, i) => [...leading(keys.length), keys.length + aggregates.length + i]),
};

function timeTerm({ input, by }: WindowAggregateNode): Term {
  return at(termsOf(input), 'time' in by ? by.time : by.end);
}

export function lowerGroupWindow(
  parts: AggregateParts,
  { window, time, properties }: GroupWindow,
  config: QueryConfig,
): Lowered {
  const { input, keys, aggregates, results, resultIds, place } = parts;
  const columns = [...keys.map((key) => at(input.columns, key)), ...results, ...properties.map(({ field }) => field)];
  const node: WindowAggregateNode = {
    kind: 'group-window-aggregate',
    ...base(GROUP_WINDOW_AGGREGATE, columns, place),
    input: input.node,
    window: onLocalClock(window, time.type, config),
    eventTime: time.type.timeAttribute === 'rowtime',
    by: { time: positionOf(input, time) },
    keys,
    aggregates,
    properties: properties.map(({ property }) => property),
  };
  checkMerging(node);
  return lowered(node, [
    ...keys.map((key) => at(input.ids, key)),
    ...resultIds,
    ...properties.map(({ field }) => field.id),
  ]);
}

export function asWindowAggregate(parts: AggregateParts): Lowered | undefined {
  const { input, keys, windowed, aggregates, results, resultIds, place } = parts;
  if (!windowed) return undefined;
  const { windowing, start, end, others } = windowed;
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
    ...base(WINDOW_AGGREGATE, [...others.map(columnAt), ...results, ...propertyKeys.map(columnAt)], place),
    input: merged ?? input.node,
    window,
    eventTime,
    by: merged ? { time: merged.columns.length - 1 } : { start, end },
    keys: others,
    aggregates,
    properties: propertyKeys.flatMap((key) => windowing.properties[key] ?? []),
  };
  checkMerging(node);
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
    ...base(CALC, [...calc.columns, timeColumn], calc.place),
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

function checkMerging({ window, by, aggregates, place }: WindowAggregateNode): void {
  const merges = window.kind === 'session' || (window.kind !== 'tumble' && 'time' in by);
  const name =
    merges && aggregates.find((call) => ['FIRST_VALUE', 'LAST_VALUE', 'JSON_ARRAYAGG'].includes(call.name))?.name;
  if (!name) return;
  throw new InvalidSubmission(
    'aggregate-cannot-merge',
    `A ${window.kind.toUpperCase()} window is merged from parts, and ${name} cannot be. Use MIN or MAX, or rank the window's rows with ROW_NUMBER().`,
    place,
  );
}
