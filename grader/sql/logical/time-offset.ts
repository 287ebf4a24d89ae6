import { materialized } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { literal, replaceColumns } from '../expressions/expr.ts';
import { simplify } from '../expressions/simplify.ts';

/** What an expression adds to the time that it reads. Like Flink, this evaluates it at time 0. */
export function offsetOf(expr: Expr): number | undefined {
  const value = simplify(replaceColumns(expr, ({ type }) => literal(0, materialized(type))));
  return value.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
}

/** How far a watermark expression lags behind the event time. */
export function delayOf(watermark: Expr): number {
  return 0 - (offsetOf(watermark) ?? 0);
}
