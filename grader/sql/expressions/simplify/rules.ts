import { at } from '../../../model/arrays.ts';
import { isNumeric, materialized, STRING, sameType } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { cast } from '../cast.ts';
import { type CallExpr, digest, type Expr, literal } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { converter } from '../values/convert.ts';
import { acceptsEqual, isComparison } from './bounds.ts';
import { asCondition } from './conditions.ts';
import { and, FALSE, isCall, isLiteral, negate, or, TRUE } from './connectives.ts';
import { fold, isSame } from './constants.ts';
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
  const pushed = pushIntoCase(expr);
  if (pushed) return simplify(pushed);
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

/** `CASE WHEN p THEN 1 ELSE 0 END = 1` is a CASE of two comparisons, so that as a condition it is just p. */
function pushIntoCase({ name, args }: CallExpr): Expr | undefined {
  const [choice, ...others] = args.filter((arg) => arg.kind !== 'literal');
  if (!choice || !isCall(choice, 'CASE') || others.length > 0 || !(isComparison(name) || name.startsWith('IS ')))
    return undefined;
  const test = (result: Expr): Expr =>
    call(
      name,
      args.map((arg) => (arg === choice ? result : arg)),
    );
  return call(
    'CASE',
    choice.args.map((arg, index) => (isWhen(index, choice.args) ? arg : test(arg))),
  );
}

function rewriteComparison(name: string, a: Expr, b: Expr): Expr | undefined {
  if (isSame(a, b) && !a.type.nullable) return acceptsEqual(name) ? TRUE : FALSE;
  const [constant, other] = a.kind === 'literal' ? [a, b] : [b, a];
  if (
    constant.kind !== 'literal' ||
    typeof constant.value !== 'boolean' ||
    other.type.kind !== 'BOOLEAN' ||
    (name !== '=' && name !== '<>')
  )
    return undefined;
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
