import { materialized } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { columnsOf, digest, literal, replaceColumns } from '../expressions/expr.ts';
import { simplify } from '../expressions/simplify.ts';

/** What an expression adds to the time that it reads. Like Flink, this evaluates it at time 0. */
export function offsetOf(expr: Expr): number | undefined {
  const value = simplify(replaceColumns(expr, ({ type }) => literal(0, materialized(type))));
  return value.kind === 'literal' && typeof value.value === 'number' ? value.value : undefined;
}

/** How far a watermark lags behind the event time, which may be computed from columns of any type. */
export function delayOf(watermark: Expr, time: Expr): number {
  const atTimeZero = (expr: Expr): Expr => {
    if (digest(expr) === digest(time)) return literal(0, materialized(expr.type));
    return expr.kind === 'call' ? { ...expr, args: expr.args.map(atTimeZero) } : expr;
  };
  const value = atTimeZero(watermark);
  // One that reads another column has no fixed delay.
  return columnsOf(value).length > 0 ? 0 : 0 - (offsetOf(value) ?? 0);
}
