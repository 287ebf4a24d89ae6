import { at } from '../../../model/arrays.ts';
import { isNumeric } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { type CallExpr, digest, type Expr } from '../expr.ts';
import { acceptsEqual, isComparison } from './bounds.ts';
import { and, conjuncts, disjuncts, FALSE, isCall, isLiteral, negate, pullFactors, TRUE } from './connectives.ts';
import { isSame } from './constants.ts';
import { contradict } from './contradictions.ts';

/** What more can be done to a simplified expression where unknown counts as false. */
export function asCondition(expr: Expr): Expr {
  if (expr.kind !== 'call') return isLiteral(expr, null) ? FALSE : expr;
  const [a, b] = expr.args;
  if (!a) return expr;
  if (b && isComparison(expr.name) && isSame(a, b)) return acceptsEqual(expr.name) ? call('IS NOT NULL', [a]) : FALSE;
  switch (expr.name) {
    case 'IS TRUE':
      return asCondition(a);
    case 'IS FALSE':
      return asCondition(negate(a));
    case 'IS NOT DISTINCT FROM':
      return expr.args.some((arg) => !arg.type.nullable) ? call('=', expr.args) : expr;
    case 'AND': {
      const terms = expr.args.map(asCondition).flatMap(conjuncts);
      return terms.some((term) => isLiteral(term, false)) || contradict(terms) ? FALSE : (and(terms) ?? TRUE);
    }
    case 'OR': {
      const terms = expr.args.map(asCondition).flatMap(disjuncts);
      return terms.length === 0 ? FALSE : (nullSafeEquality(terms) ?? pullFactors(terms));
    }
    case 'CASE':
      return caseAsCondition(expr);
    default:
      return expr;
  }
}

/** `a = b OR (a IS NULL AND b IS NULL)`, which a join takes as a key. */
function nullSafeEquality(terms: readonly Expr[]): Expr | undefined {
  const [equality, both] = [terms.find((term) => isCall(term, '=')), terms.find((term) => isCall(term, 'AND'))];
  if (terms.length !== 2 || !equality || !both) return undefined;
  const listed = (exprs: readonly Expr[]): string => exprs.map(digest).sort().join();
  const tests = equality.args.map((side) => call('IS NULL', [side]));
  return listed(tests) === listed(both.args) ? call('IS NOT DISTINCT FROM', equality.args) : undefined;
}

/** The longest CASE that is spelled out, since the result grows with the square of its branches. */
const MAX_SPELLED_BRANCHES = 8;

/** Whether evaluating it can fail, so that the CASE around it must stay. */
function mayFail(expr: Expr): boolean {
  if (expr.kind !== 'call') return false;
  const safe = /^(AND|OR|NOT|IS .*|[<>=]+|[-+*]|LIKE|COALESCE|TRIM|FLOOR|CEIL)$/.test(expr.name);
  return !(safe || (expr.name === 'CAST' && isNumeric(at(expr.args, 0).type))) || expr.args.some(mayFail);
}

function caseAsCondition(expr: CallExpr): Expr {
  const { args } = expr;
  if (args.length > 2 * MAX_SPELLED_BRANCHES + 1 || args.some(mayFail)) return expr;
  const missed: Expr[] = [];
  const branches: Expr[] = [];
  for (let i = 0; i < args.length; i += 2) {
    branches.push(and([...args.slice(i, i + 2), ...missed]) ?? TRUE);
    const when = at(args, i);
    missed.push(when.type.nullable ? call('IS NOT TRUE', [when]) : negate(when));
  }
  return asCondition(call('OR', branches));
}
