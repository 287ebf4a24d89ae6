import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { compile } from '../compile.ts';
import { type CallExpr, digest, type Expr } from '../expr.ts';
import { FUNCTIONS } from '../functions/index.ts';

/** False where it reads the clock or the watermark. */
export function isDeterministic(expr: Expr): boolean {
  return expr.kind !== 'call' || (!FUNCTIONS.get(expr.name)?.readsClock && expr.args.every(isDeterministic));
}

/** The value of a call of literals. One that fails is left for the run, where no row may ever reach it. */
export function fold(expr: CallExpr): Expr | undefined {
  if (!expr.args.every((arg) => arg.kind === 'literal') || !isDeterministic(expr)) return undefined;
  try {
    const value = compile(expr)([], { processingTime: 0, watermark: 0 });
    return { kind: 'literal', value, type: expr.type };
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return undefined;
    throw error;
  }
}

/** Whether two expressions have the same value in every row. */
export function isSame(a: Expr, b: Expr): boolean {
  return digest(a) === digest(b) && isDeterministic(a);
}
