import { at } from '../../../model/arrays.ts';
import { isNumeric, materialized, STRING, sameType } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { cast } from '../cast.ts';
import { type CallExpr, digest, type Expr, literal } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { converter } from '../values/convert.ts';
import { and, conjuncts, disjuncts, FALSE, isCall, isLiteral, negate, or, pullFactors, TRUE } from './connectives.ts';
import { fold, isDeterministic } from './constants.ts';
import { acceptsEqual, contradict, isComparison } from './contradictions.ts';
import { isKnownStrict } from './nulls.ts';

// The simplifications of Flink's planner that can change a plan or a result.

/** An expression with the same value and type, which may be known to be NOT NULL where the first was not. */
export function simplify(expr: Expr): Expr {
  if (expr.kind !== 'call') return expr;
  const inner = expr.args.map((arg, index) =>
    expr.name === 'CASE' && isWhen(index, expr.args) ? simplifyCondition(arg) : simplify(arg),
  );
  const node = { ...expr, args: inner };
  const result = fold(node) ?? rewrite(node);
  if (!result) return node;
  // What is left of a call must not become a time attribute again.
  if (!result.type.timeAttribute) return result;
  return { kind: 'call', name: 'CAST', args: [result], type: materialized(result.type) };
}

function rewrite(expr: CallExpr): Expr | undefined {
  const { name, args, type } = expr;
  const [a, b] = args;
  if (!a) return undefined;
  if (isKnownStrict(name) && args.some((arg) => isLiteral(arg, null))) return literal(null, type);
  if (b && isComparison(name)) return rewriteComparison(name, a, b);
  if (name.startsWith('IS ')) return b ? rewriteDistinctness(name, a, b) : rewriteTest(name, a);
  switch (name) {
    case 'NOT':
      return negate(a);
    case 'AND':
      return args.some((arg) => isLiteral(arg, false)) ? FALSE : (and(args) ?? TRUE);
    case 'OR':
      return args.some((arg) => isLiteral(arg, true)) || coversAll(args) ? TRUE : or(args);
    case 'CASE':
      return pruneCase(expr);
    case 'COALESCE':
      return pruneCoalesce(expr);
    case 'CAST':
      return sameType(a.type, type) && !a.type.timeAttribute ? a : undefined;
    default:
      return b && isNumeric(type) ? dropNeutral(expr, a, b) : undefined;
  }
}

function isSame(a: Expr, b: Expr): boolean {
  return digest(a) === digest(b) && isDeterministic(a);
}

function rewriteComparison(name: string, a: Expr, b: Expr): Expr | undefined {
  if (isSame(a, b) && !a.type.nullable) return acceptsEqual(name) ? TRUE : FALSE;
  const [constant, other] = a.kind === 'literal' ? [a, b] : [b, a];
  if (other.type.kind !== 'BOOLEAN' || constant.kind !== 'literal' || (name !== '=' && name !== '<>')) return undefined;
  return constant.value === (name === '=') ? other : negate(other);
}

function rewriteDistinctness(name: string, a: Expr, b: Expr): Expr | undefined {
  const same = name.includes('NOT');
  if (isLiteral(a, null) || isLiteral(b, null))
    return simplify(call(same ? 'IS NULL' : 'IS NOT NULL', [isLiteral(a, null) ? b : a]));
  return a.type.nullable || b.type.nullable ? undefined : call(same ? '=' : '<>', [a, b]);
}

/** IS [NOT] NULL, TRUE or FALSE, of something that cannot be NULL. */
function rewriteTest(name: string, operand: Expr): Expr | undefined {
  if (operand.type.nullable) return undefined;
  if (name.endsWith('NULL')) return name === 'IS NULL' ? FALSE : TRUE;
  return name === 'IS TRUE' || name === 'IS NOT FALSE' ? operand : negate(operand);
}

/** `p OR NOT p`, where p is never unknown. */
function coversAll(terms: readonly Expr[]): boolean {
  const written = new Set(terms.map(digest));
  return terms.some((term) => !term.type.nullable && written.has(digest(negate(term))));
}

function pruneCase(expr: CallExpr): Expr {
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

function pruneCoalesce(expr: CallExpr): Expr | undefined {
  const last = expr.args.findIndex((arg) => !arg.type.nullable);
  const args = last < 0 ? expr.args : expr.args.slice(0, last + 1);
  return args.length === 1 ? args[0] : { ...expr, args };
}

/** `x + 0`, `x - 0`, `x * 1` and `x / 1`: what is left may still be a key. */
function dropNeutral({ name, type }: CallExpr, a: Expr, b: Expr): Expr | undefined {
  if (!/^[-+*/]$/.test(name)) return undefined;
  const neutral = name === '+' || name === '-' ? '0' : '1';
  const isNeutral = (expr: Expr): boolean =>
    expr.kind === 'literal' && converter(expr.type, STRING)(expr.value) === neutral;
  if (isNeutral(b)) return cast(a, type);
  return isNeutral(a) && (name === '+' || name === '*') ? cast(b, type) : undefined;
}

/** A condition that holds for the same rows. Unknown counts as false here, which allows more. */
export function simplifyCondition(expr: Expr): Expr {
  return asCondition(simplify(expr));
}

function asCondition(expr: Expr): Expr {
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
    missed.push(simplify(call('IS NOT TRUE', [at(args, i)])));
  }
  return asCondition(call('OR', branches));
}
