// The bounds that Flink knows of a number. Their signs tell whether a SUM can only rise.

import { at } from '../../model/arrays.ts';
import { isNumeric } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { isWhen } from '../expressions/functions/conditional.ts';
import { isCall, searchOf } from '../expressions/simplify.ts';
import type { PlanNode } from '../plan/plan.ts';

export interface Interval {
  readonly low: number;
  readonly high: number;
}

const ANY: Interval = { low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY };
const NONE: Interval = { low: ANY.high, high: ANY.low };

function spanning(intervals: readonly Interval[]): Interval {
  return intervals.reduce((a, b) => ({ low: Math.min(a.low, b.low), high: Math.max(a.high, b.high) }), NONE);
}

function shared(intervals: readonly Interval[]): Interval {
  return intervals.reduce((a, b) => ({ low: Math.max(a.low, b.low), high: Math.min(a.high, b.high) }), ANY);
}

/** Of an expression over a node's rows. */
export function intervalOf(expr: Expr, node: PlanNode): Interval {
  if (expr.kind === 'column') return ofColumn(node, expr.index);
  if (expr.kind === 'literal') {
    if (expr.value === null) return NONE;
    return isNumeric(expr.type) ? { low: Number(expr.value), high: Number(expr.value) } : ANY;
  }
  const { name, args } = expr;
  if (name === 'CASE') return spanning(args.flatMap((arg, i) => (isWhen(i, args) ? [] : [intervalOf(arg, node)])));
  const [a, b] = /^[-+*]$/.test(name) ? args.map((arg) => intervalOf(arg, node)) : [];
  if (!a || !b) return ANY;
  if (name === '+') return { low: a.low + b.low, high: a.high + b.high };
  if (name === '-') return { low: a.low - b.high, high: a.high - b.low };
  const corners = [a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high].map((corner) => corner || 0);
  return { low: Math.min(...corners), high: Math.max(...corners) };
}

/** Of an aggregate's argument, over the rows that pass its FILTER. Flink knows none for a computed argument. */
export function filteredIntervalOf(argument: Expr, filter: Expr, node: PlanNode): Interval {
  if (argument.kind !== 'column' || filter.kind !== 'column') return intervalOf(argument, node);
  if (node.kind === 'union') return spanning(node.inputs.map((input) => filteredIntervalOf(argument, filter, input)));
  if (node.kind !== 'calc') return ANY;
  const [expr, own] = [at(node.projection, argument.index), intervalOf(argument, node)];
  if (expr.kind === 'column') return shared([own, allowedBy(at(node.projection, filter.index), expr.index)]);
  return expr.kind === 'literal' ? own : ANY;
}

function ofColumn(node: PlanNode, position: number): Interval {
  switch (node.kind) {
    case 'calc': {
      const expr = at(node.projection, position);
      const own = intervalOf(expr, node.input);
      return expr.kind === 'column' && node.condition ? shared([own, allowedBy(node.condition, expr.index)]) : own;
    }
    case 'group-aggregate':
    case 'group-window-aggregate': {
      const [key, call] = [node.keys[position], node.aggregates[position - node.keys.length]];
      if (key !== undefined) return ofColumn(node.input, key);
      if (call?.name === 'COUNT') return { ...ANY, low: 0 };
      const { low, high } = call?.name.startsWith('SUM') ? intervalOf(at(call.args, 0), node.input) : ANY;
      return low >= 0 ? { ...ANY, low } : high <= 0 && !Number.isFinite(low) ? { ...ANY, high } : ANY;
    }
    case 'top-n':
      return position < node.input.columns.length
        ? ofColumn(node.input, position)
        : { low: node.first, high: node.last };
    case 'deduplicate':
    case 'limit':
    case 'over-aggregate':
      return position < node.input.columns.length ? ofColumn(node.input, position) : ANY;
    case 'regular-join':
    case 'interval-join':
    case 'temporal-join': {
      const width = node.left.columns.length;
      return position < width ? ofColumn(node.left, position) : ofColumn(node.right, position - width);
    }
    case 'union':
      return spanning(node.inputs.map((input) => ofColumn(input, position)));
    default:
      return ANY;
  }
}

function allowedBy(condition: Expr, position: number): Interval {
  if (isCall(condition, 'IS TRUE')) return allowedBy(at(condition.args, 0), position);
  if (isCall(condition, 'AND')) return shared(condition.args.map((term) => allowedBy(term, position)));
  if (isCall(condition, 'OR')) return spanning(condition.args.map((term) => allowedBy(term, position)));
  const { operand, values } = searchOf(condition) ?? {};
  const [point] = values?.points ?? [];
  if (operand?.kind !== 'column' || operand.index !== position || !point || !isNumeric(point.type)) return ANY;
  const value = Number(point.value);
  return { low: values?.holds[0] ? ANY.low : value, high: values?.holds[2] ? ANY.high : value };
}
