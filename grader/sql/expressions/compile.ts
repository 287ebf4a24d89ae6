import type { Evaluator, Expr } from './expr.ts';
import { FUNCTIONS } from './functions/index.ts';

/** The evaluator throws what would make Flink's job fail, as an InvalidSubmission with the code `runtime-error`. */
export function compile(expr: Expr): Evaluator {
  if (expr.kind === 'literal') {
    const { value } = expr;
    return () => value;
  }
  if (expr.kind === 'column') {
    const { index } = expr;
    return (row) => row[index] ?? null;
  }
  const evaluator = FUNCTIONS.get(expr.name)?.compile?.(expr, expr.args.map(compile));
  if (!evaluator) throw new Error(`${expr.name} was not typed by call()`);
  return evaluator;
}
