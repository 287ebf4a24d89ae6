import { at } from '../../model/arrays.ts';
import { materialized } from '../../model/types.ts';
import { columnsOf, digest, type Expr, literal, replaceColumns } from '../expressions/expr.ts';
import { simplify } from '../expressions/simplify.ts';
import type { Layout } from './lowered.ts';

/** What an expression adds to the time that it reads. Like Flink, this evaluates it at time 0. */
function offsetOf(expr: Expr): number | undefined {
  const value = simplify(replaceColumns(expr, ({ type }) => literal(0, materialized(type))));
  return value.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
}

/** How far a watermark expression lags behind the event time. */
export function delayOf(watermark: Expr): number {
  return 0 - (offsetOf(watermark) ?? 0);
}

export interface IntervalBounds {
  readonly eventTime: boolean;
  readonly leftTime: number;
  readonly rightTime: number;
  readonly lower: number;
  readonly upper: number;
  /** The conditions that they stand for. */
  readonly conditions: readonly Expr[];
}

/** The bounds that make a join an interval join: one equality of two time attributes, or exactly one bound each way. */
export function intervalBounds(conditions: readonly Expr[], left: Layout, right: Layout): IntervalBounds | undefined {
  const written = conditions.flatMap((condition) => boundOf(condition, left, right) ?? []);
  // A comparison that is repeated, even the other way round, counts once.
  const spelling = ({ conditions: [condition], lower, upper }: IntervalBounds): string =>
    [lower, upper, ...(condition?.kind === 'call' ? condition.args.map(digest).sort() : [])].join();
  const bounds = [...new Map(written.map((bound) => [spelling(bound), bound])).values()];
  const [first, second = first] = bounds;
  if (!first || !second || bounds.length > 2 || first.eventTime !== second.eventTime) return undefined;
  const [lower, upper] = [Math.max(first.lower, second.lower), Math.min(first.upper, second.upper)];
  const complete = bounds.length === 1 || bounds.every((bound) => bound.lower !== bound.upper);
  if (!complete || !Number.isFinite(lower) || !Number.isFinite(upper)) return undefined;
  return { ...first, lower, upper, conditions: written.flatMap((bound) => bound.conditions) };
}

function boundOf(condition: Expr, left: Layout, right: Layout): IntervalBounds | undefined {
  if (condition.kind !== 'call' || !/^(=|[<>]=?)$/.test(condition.name)) return undefined;
  const timeIn = ({ ids, columns }: Layout) => {
    const side = condition.args.findIndex((arg) => columnsOf(arg).length === 1 && ids.includes(at(columnsOf(arg), 0)));
    if (side < 0) return undefined;
    const expr = at(condition.args, side);
    const position = ids.indexOf(at(columnsOf(expr), 0));
    const attribute = at(columns, position).type.timeAttribute;
    const offset = attribute && offsetOf(expr);
    return offset === undefined ? undefined : { side, position, attribute, offset };
  };
  const [ours, theirs] = [timeIn(left), timeIn(right)];
  if (!ours || !theirs || ours.attribute !== theirs.attribute) return undefined;

  const limit = theirs.offset - ours.offset;
  const strict = condition.name.endsWith('=') ? 0 : 1;
  const isLower = condition.name.startsWith(ours.side === 0 ? '>' : '<');
  const isEqual = condition.name === '=';
  return {
    eventTime: ours.attribute === 'rowtime',
    leftTime: ours.position,
    rightTime: theirs.position,
    lower: isEqual || isLower ? limit + strict : Number.NEGATIVE_INFINITY,
    upper: isLower ? Number.POSITIVE_INFINITY : limit - strict,
    conditions: [condition],
  };
}
