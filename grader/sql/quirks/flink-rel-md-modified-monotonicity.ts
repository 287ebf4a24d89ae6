import { at } from '../../model/arrays.ts';
import type { AggregateCall, Expr } from '../expressions/expr.ts';
import { isComparison } from '../expressions/simplify.ts';
import type { Trend } from '../plan/kinds.ts';
import { isInsertOnly } from '../plan/node.ts';
import type { CalcNode } from '../plan/nodes/calc.ts';
import type { GroupAggregateNode } from '../plan/nodes/group-aggregate.ts';
import type { RegularJoinNode } from '../plan/nodes/regular-join.ts';
import type { TopNNode } from '../plan/nodes/top-n.ts';
import type { PlanNode } from '../plan/plan.ts';
import { filteredIntervalOf, intervalOf } from './flink-rel-md-column-interval.ts';

type Trends = readonly Trend[] | undefined;

/**
 * Flink's modified monotonicity: a trend for each column, or undefined where rows may be deleted. A Top-N on a
 * count that only rises needs no retractions, and so emits other changes than one on a sum.
 */
export function monotonicityOf(node: PlanNode): Trends {
  const all = (trend: Trend): Trend[] => node.columns.map(() => trend);
  const byKey = (keys: readonly number[]): Trend[] =>
    node.columns.map((_, i) => (keys.includes(i) ? 'constant' : 'none'));
  switch (node.kind) {
    case 'source':
      return all(node.source === 'append' ? 'constant' : 'none');
    case 'interval-join':
    case 'over-aggregate':
      return all('constant');
    case 'normalize':
      return byKey(node.keys);
    case 'expand':
    case 'replicate':
    case 'unnest':
    case 'lookup-join':
    case 'drop-update-before': {
      const input = monotonicityOf(node.input);
      return input && all(isStill(input) ? 'constant' : 'none');
    }
    case 'group-window-aggregate':
      return isStill(monotonicityOf(node.input)) ? all('constant') : undefined;
    case 'deduplicate':
      if (!isStill(monotonicityOf(node.input))) return undefined;
      return node.keepLast || node.eventTime ? byKey(node.keys) : all('constant');
    case 'top-n':
      return node.isSort ? undefined : ofTopN(node, byKey(node.keys));
    case 'calc':
      return ofCalc(node);
    case 'group-aggregate':
      return ofAggregate(node);
    case 'regular-join':
    case 'temporal-join':
      return ofJoin(node);
    case 'union': {
      const [first, ...others] = node.inputs.map(monotonicityOf);
      if (!first || others.includes(undefined)) return undefined;
      return others.every((other) => other?.join() === first.join()) ? first : all('none');
    }
    default:
      return undefined;
  }
}

function isStill(trends: Trends): boolean {
  return trends?.every((trend) => trend === 'constant') ?? false;
}

function uncast(expr: Expr): Expr {
  return expr.kind === 'call' && expr.name === 'CAST' ? uncast(at(expr.args, 0)) : expr;
}

function ofCalc({ input, projection, condition }: CalcNode): Trends {
  const trends = monotonicityOf(input);
  if (!trends || isStill(trends)) return trends && projection.map(() => 'constant');
  const loses = condition && mayTurnFalse(condition, trends);
  return projection.map(uncast).map((expr) => (expr.kind === 'column' && !loses ? at(trends, expr.index) : 'none'));
}

/** Flink looks only at bare columns, and into few kinds of call. */
function mayTurnFalse(condition: Expr, trends: readonly Trend[]): boolean {
  if (condition.kind !== 'call') return condition.kind === 'column' && trends[condition.index] !== 'constant';
  const [{ name }, args] = [condition, condition.args.map(uncast)];
  if (/^(AND|OR|NOT|IS (NOT )?(NULL|TRUE))$/.test(name)) return args.some((arg) => mayTurnFalse(arg, trends));
  const positions = args.flatMap((arg) => (arg.kind === 'column' ? [arg.index] : [])).sort((a, b) => a - b);
  const moving = positions.map((position) => at(trends, position)).find((trend) => trend !== 'constant');
  if (!moving || !isComparison(name)) return false;
  return moving !== (/^>=?$/.test(name) ? 'increasing' : /^<=?$/.test(name) ? 'decreasing' : undefined);
}

function ofAggregate({ input, keys, aggregates }: GroupAggregateNode): Trends {
  const trends = monotonicityOf(input);
  if (!trends || keys.some((key) => trends[key] !== 'constant')) return undefined;
  const ofCall = (aggregate: AggregateCall): Trend => {
    const own = ownTrend(aggregate, input);
    const [argument] = aggregate.args;
    if (isStill(trends) || aggregate.name === 'COUNT' || argument?.kind !== 'column') return own;
    return trends[argument.index] === own ? own : 'none';
  };
  return [...keys.map((): Trend => 'constant'), ...aggregates.map(ofCall)];
}

function ownTrend({ name, args: [argument], filter }: AggregateCall, input: PlanNode): Trend {
  if (name === 'COUNT' || name === 'MAX') return 'increasing';
  if (name === 'MIN') return 'decreasing';
  const traced = ['calc', 'group-aggregate', 'union'].includes(input.kind) || argument?.kind === 'literal';
  if (!name.startsWith('SUM') || !argument || !traced) return 'none';
  const { low, high } = filter ? filteredIntervalOf(argument, filter, input) : intervalOf(argument, input);
  if (Number.isFinite(low)) return low >= 0 ? 'increasing' : 'none';
  return high <= 0 ? 'decreasing' : 'none';
}

function ofTopN({ input, keys, order, last, emitsRank }: TopNNode, byKey: Trend[]): Trends {
  const trends = monotonicityOf(input);
  if (last === 1 && !emitsRank) {
    if (!isStill(trends)) return undefined;
    const keepsLast = order.length === 1 && at(order, 0).descending;
    // Over inserts, Flink takes any other Top-1 for insert-only, which is its fault and not ours.
    return keepsLast || isInsertOnly(input) ? byKey : trends;
  }
  if (!trends || keys.some((key) => trends[key] !== 'constant')) return undefined;
  if (emitsRank) byKey[byKey.length - 1] = 'constant';
  const [first] = order;
  const improves = first?.descending ? 'increasing' : 'decreasing';
  if (first)
    byKey[first.column] = trends[first.column] === improves || trends[first.column] === 'constant' ? improves : 'none';
  return byKey;
}

function ofJoin(join: Pick<RegularJoinNode, 'left' | 'right' | 'keys' | 'condition' | 'joinType'>): Trends {
  const [left, right] = [monotonicityOf(join.left), monotonicityOf(join.right)];
  if (!left || !right || join.joinType === 'anti') return undefined;
  if (join.keys.some((key) => left[key.left] !== 'constant' || right[key.right] !== 'constant')) return undefined;
  if (join.condition && !(isStill(left) && isStill(right))) return undefined;
  return join.joinType === 'semi' ? left : [...left, ...right];
}
