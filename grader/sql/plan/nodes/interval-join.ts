import { at, distinctBy } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { formatDuration } from '../../../model/time.ts';
import type { Expr } from '../../expressions/expr.ts';
import { columnsOf, digest } from '../../expressions/expr.ts';
import type { Join } from '../../logical/relations/join.ts';
import { offsetOf } from '../../logical/time-offset.ts';
import { takesOnlyInserts } from '../kinds.ts';
import type { Layout, Lowered } from '../lowered.ts';
import { lowered } from '../lowered.ts';
import type { Traits } from '../node.ts';
import { base, neverHadTime, none, untilTime } from '../node.ts';
import { termsAt, termsOf } from '../terms.ts';
import type { Binary } from './joining.ts';
import { joinDetails, joinedKeys, joinedTerms, joinFacts, joinParts, qualified, TWO_INPUTS } from './joining.ts';

/** Joins where `lower <= left time - right time <= upper`. */
export interface IntervalJoinNode extends Binary {
  readonly kind: 'interval-join';
  readonly eventTime: boolean;
  readonly leftTime: number;
  readonly rightTime: number;
  readonly lower: number;
  readonly upper: number;
}

const INTERVAL_JOIN: Traits<IntervalJoinNode> = {
  name: () => 'IntervalJoin',
  title: 'interval join',
  inputs: TWO_INPUTS,
  terms: joinedTerms,
  whyPlain: neverHadTime,
  windowing: none,
  upsertKeys: joinedKeys,
  kinds: takesOnlyInserts('An interval join', 'To join the version in force at a time, use a temporal join.'),
  state: ({ eventTime }) => untilTime('the rows of both inputs that are within the time bound', eventTime),
  details: (node) => {
    const times = [...termsAt(node.left, [node.leftTime]), ...termsAt(node.right, [node.rightTime])].map(qualified);
    const bounds = [node.lower, node.upper].map(formatDuration);
    return [...joinDetails(joinFacts(node)), `${times.join(' - ')} BETWEEN ${bounds.join(' AND ')}`];
  },
  facts: (node) => ({
    ...joinFacts(node),
    time: at(termsOf(node.left), node.leftTime),
    bounds: [node.lower, node.upper],
  }),
};

export function asIntervalJoin(logical: Join, left: Lowered, right: Lowered): Lowered | undefined {
  if (logical.type === 'semi' || logical.type === 'anti') return undefined;
  const bounds = intervalBounds(logical.conditions, left, right);
  if (!bounds) return undefined;
  const { conditions, ...interval } = bounds;
  if (at(left.columns, bounds.leftTime).type.kind !== at(right.columns, bounds.rightTime).type.kind) {
    const message =
      'An interval join cannot compare a TIMESTAMP with a TIMESTAMP_LTZ. Both event times need the same type.';
    throw new InvalidSubmission('time-types-differ', message, logical.place);
  }
  const rest = logical.conditions.filter((condition) => !conditions.includes(condition));
  const { join, columns, ids, place } = joinParts({ ...logical, conditions: rest }, left, right);
  return lowered({ kind: 'interval-join', ...base(INTERVAL_JOIN, columns, place), ...join, ...interval }, ids);
}

interface IntervalBounds {
  readonly eventTime: boolean;
  readonly leftTime: number;
  readonly rightTime: number;
  readonly lower: number;
  readonly upper: number;
  /** The conditions that they stand for. */
  readonly conditions: readonly Expr[];
}

/** The bounds that make a join an interval join: one equality of two time attributes, or exactly one bound each way. */
function intervalBounds(conditions: readonly Expr[], left: Layout, right: Layout): IntervalBounds | undefined {
  const written = conditions.flatMap((condition) => boundOf(condition, left, right) ?? []);
  // A comparison that is repeated, even the other way round, counts once.
  const spelling = ({ conditions: [condition], lower, upper }: IntervalBounds): string =>
    [lower, upper, ...(condition?.kind === 'call' ? condition.args.map(digest).sort() : [])].join();
  const bounds = distinctBy(written, spelling);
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
