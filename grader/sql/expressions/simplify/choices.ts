// CASE and COALESCE.
import { at } from '../../../model/arrays.ts';
import { isNumeric } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { type CallExpr, countTerms, digest, type Expr } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { and, isCall, isLiteral, negate, or, TRUE } from './connectives.ts';
import { isComparison } from './search.ts';

/** The largest CASE that is spelled out, since the result grows with the square of its branches. */
const MAX_SPELLED_TERMS = 100;

/** `CASE WHEN p THEN 1 ELSE 0 END = 1` is a CASE of two comparisons, so that as a condition it is just p. */
export function pushIntoCase(expr: CallExpr): CallExpr | undefined {
  const { name, args } = expr;
  const tests = isComparison(name) || /^(IS .*|LIKE|SEARCH|NOT)$/.test(name);
  const choice = tests ? args.findLast((arg) => isCall(arg, 'CASE')) : undefined;
  if (choice?.kind !== 'call' || countTerms(expr) > MAX_SPELLED_TERMS) return undefined;
  // A join may need this as its key.
  if (name === '=' && args.every((arg) => arg.kind !== 'literal')) return undefined;
  const test = (result: Expr): Expr => ({ ...expr, args: args.map((arg) => (arg === choice ? result : arg)) });
  return { ...choice, type: expr.type, args: choice.args.map((arg, i) => (isWhen(i, choice.args) ? arg : test(arg))) };
}

/** Whether evaluating it can fail, so that the CASE around it must stay. */
function mayFail(expr: Expr): boolean {
  if (expr.kind !== 'call') return false;
  const safe = /^(AND|OR|NOT|IS .*|[<>=]+|[-+*]|LIKE|SEARCH|CASE|COALESCE|TRIM|FLOOR|CEIL)$/.test(expr.name);
  return !(safe || (expr.name === 'CAST' && isNumeric(at(expr.args, 0).type))) || expr.args.some(mayFail);
}

/** A boolean CASE as an OR of its branches, for where unknown counts as false. */
export function caseAsCondition(expr: CallExpr): Expr | undefined {
  const { args } = expr;
  if (countTerms(expr) > MAX_SPELLED_TERMS || args.slice(1).some(mayFail)) return undefined;
  const constant = args.every((arg, i) => isWhen(i, args) || arg.kind === 'literal');
  const missed: Expr[] = [];
  const branches: Expr[] = [];
  for (let i = 0; i < args.length; i += 2) {
    const [when, result] = isWhen(i, args) ? [at(args, i), at(args, i + 1)] : [TRUE, at(args, i)];
    if (!isLiteral(result, false)) branches.push(and([when, result, ...missed]) ?? TRUE);
    if (constant && isLiteral(result, true)) continue;
    missed.push(when.type.nullable ? call('IS NOT TRUE', [when]) : negate(when));
  }
  return or(branches);
}

export function pruneCase(expr: CallExpr): Expr {
  const kept: Expr[] = [];
  let otherwise = at(expr.args, expr.args.length - 1);
  for (let i = 0; isWhen(i, expr.args); i += 2) {
    const [when, result] = [at(expr.args, i), at(expr.args, i + 1)];
    if (isLiteral(when, true)) {
      otherwise = result;
      break;
    }
    if (!isLiteral(when, false)) kept.push(when, result);
  }
  while (kept.length > 0 && digest(at(kept, kept.length - 1)) === digest(otherwise)) kept.length -= 2;
  return kept.length === 0 ? otherwise : { ...expr, args: [...kept, otherwise] };
}

export function pruneCoalesce(expr: CallExpr): Expr {
  const last = expr.args.findIndex((arg) => !arg.type.nullable);
  const args = last < 0 ? expr.args : expr.args.slice(0, last + 1);
  return args.length === 1 ? at(args, 0) : { ...expr, args };
}
