import { InvalidSubmission, Unsupported } from '../../../model/errors.ts';
import { compile } from '../compile.ts';
import { type CallExpr, digest, type Expr } from '../expr.ts';
import { FUNCTIONS } from '../functions/index.ts';
import { buildsJson } from '../functions/json-output.ts';

/** False where it reads the clock or the watermark, or draws a random value. */
export function isDeterministic(expr: Expr): boolean {
  if (expr.kind !== 'call') return true;
  const definition = FUNCTIONS.get(expr.name);
  return !definition?.readsClock && !definition?.isRandom && expr.args.every(isDeterministic);
}

/** A copy of such an expression has another value, so no rule may put it in place of the column that holds it. */
export function isRandom(expr: Expr): boolean {
  return expr.kind === 'call' && (FUNCTIONS.get(expr.name)?.isRandom ?? expr.args.some(isRandom));
}

/** The value of a call of constants. One that fails is left for the run, where no row may ever reach it. */
export function fold(expr: CallExpr): Expr | undefined {
  if (staysCall(expr) || !expr.args.every(isFolded) || !isDeterministic(expr)) return undefined;
  try {
    const value = compile(expr)([], { processingTime: 0, watermark: 0 });
    return { kind: 'literal', value, type: expr.type };
  } catch (error) {
    if (error instanceof InvalidSubmission || error instanceof Unsupported) return undefined;
    throw error;
  }
}

/** As on Flink: no literal is nested, and JSON that became one would be taken for plain text. */
function staysCall(expr: CallExpr): boolean {
  return expr.type.parts !== undefined || buildsJson(expr);
}

function isFolded(expr: Expr): boolean {
  return expr.kind === 'literal' || (expr.kind === 'call' && staysCall(expr) && expr.args.every(isFolded));
}

/** Whether two expressions have the same value in every row. */
export function isSame(a: Expr, b: Expr): boolean {
  return digest(a) === digest(b) && isDeterministic(a);
}
