// The simplifications of Flink's planner that can change a plan or a result.
import { at, partition } from '../../../model/arrays.ts';
import { isNumeric, materialized, STRING, sameType } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { cast } from '../cast.ts';
import { type CallExpr, digest, type Expr, literal } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { converter } from '../values/convert.ts';
import { caseAsCondition, pruneCase, pruneCoalesce, pushIntoCase } from './choices.ts';
import { contradict, withoutImplied } from './conjunctions.ts';
import {
  and,
  conjuncts,
  disjuncts,
  FALSE,
  isCall,
  isLiteral,
  negate,
  nullSafeEquality,
  or,
  pullFactors,
  TRUE,
  testOf,
} from './connectives.ts';
import { fold, isSame } from './constants.ts';
import { givenFacts, isFact, isNeverNull, MAX_FACTS } from './facts.ts';
import { isKnownStrict, nullTest } from './nulls.ts';
import {
  acceptsEqual,
  comparisonOf,
  isComparison,
  mergeSearches,
  negated,
  type Search,
  searchOf,
  spelled,
  written,
} from './search.ts';

export interface Given {
  /** Conditions that hold for every row. */
  readonly facts?: readonly Expr[];
  /** False where Flink only tidies up. It then calls no function, and compares no branches of a CASE. */
  readonly evaluates?: boolean;
}

interface Context extends Required<Given> {
  readonly unknownIsFalse: boolean;
}

/** An expression with the same value and type, which may be known to be NOT NULL where the first was not. */
export function simplify(expr: Expr, { facts = [], evaluates = true }: Given = {}): Expr {
  return simplified(expr, { facts, evaluates, unknownIsFalse: false });
}

/** A condition that holds for the same rows. Unknown counts as false here, which allows more. */
export function simplifyCondition(expr: Expr, { facts = [], evaluates = true }: Given = {}): Expr {
  const terms = conjuncts(simplified(expr, { facts, evaluates, unknownIsFalse: true }));
  return and(terms.map((term) => (isCall(term, 'OR') ? pullFactors(term.args) : term))) ?? TRUE;
}

function simplified(expr: Expr, context: Context): Expr {
  const result = expr.kind === 'call' ? simplifiedCall(expr, context) : expr;
  if (context.unknownIsFalse && isLiteral(result, null)) return FALSE;
  if (expr.kind !== 'call' || result.kind !== 'column' || !result.type.timeAttribute) return result;
  // What is left of a call must not become a time attribute again.
  return { kind: 'call', name: 'CAST', args: [result], type: materialized(result.type) };
}

function simplifiedCall(expr: CallExpr, context: Context): Expr {
  const first = respelled(expr, context);
  if (first) return simplified(first, context);
  if (expr.name === 'AND') return simplifiedAnd(expr, context);
  if (expr.name === 'OR') return simplifiedOr(expr, context);
  const node = { ...expr, args: expr.args.map((arg, i) => simplified(arg, contextOf(expr, i, context))) };
  const folds = context.evaluates ? node.name !== 'SEARCH' : /^([<>=]+|CAST|IS .*)$/.test(node.name);
  return (folds && fold(node)) || (rewritten(node, context) ?? node);
}

function contextOf({ name, args }: CallExpr, index: number, context: Context): Context {
  if (name === 'CASE') return isWhen(index, args) ? { ...context, facts: [], unknownIsFalse: true } : context;
  return { ...context, unknownIsFalse: name === 'IS TRUE' };
}

/** The rewrites that come before those of the arguments. */
function respelled(expr: CallExpr, { unknownIsFalse, evaluates }: Context): Expr | undefined {
  const [a] = expr.args;
  if (!a) return undefined;
  const isNull = (side: Expr): Expr => call('IS NULL', [side]);
  const nullSafe = (): Expr => or([call('AND', expr.args.map(isNull)), call('IS TRUE', [testOf('=', expr.args)])]);
  if (expr.name === 'IS DISTINCT FROM') return negate(nullSafe());
  const isKnown = (side: Expr): boolean => side.kind === 'literal' || !side.type.nullable;
  if (expr.name === 'IS NOT DISTINCT FROM' && !expr.opaque && expr.args.some(isKnown)) return nullSafe();
  if (expr.name === 'NOT') {
    const search = isCall(a, 'SEARCH') && searchOf(a);
    const opposite = search ? written(negated(search)) : negate(a);
    return isCall(opposite, 'NOT') ? pushIntoCase(expr) : opposite;
  }
  if (unknownIsFalse && expr.name === 'IS TRUE') return a;
  if (unknownIsFalse && expr.name === 'IS FALSE') return negate(a);
  return evaluates ? pushIntoCase(expr) : undefined;
}

function rewritten(expr: CallExpr, context: Context): Expr | undefined {
  const { name, args, type } = expr;
  const [a, b] = args;
  if (!a) return undefined;
  if (isKnownStrict(name) && args.some((arg) => isLiteral(arg, null))) return literal(null, type);
  if (b && isComparison(name)) return rewrittenComparison(name, a, b, context) ?? givenFacts(expr, context.facts);
  switch (name) {
    case 'IS NULL':
    case 'IS NOT NULL':
      return givenFacts(nullTest(name, a), context.facts);
    case 'IS TRUE':
    case 'IS NOT FALSE':
      return isTwoValued(a, context) ? a : undefined;
    case 'IS FALSE':
    case 'IS NOT TRUE':
      return isTwoValued(a, context) ? simplified(negate(a), context) : undefined;
    case 'SEARCH': {
      const search = searchOf(expr);
      const isConstant = context.evaluates && a.kind === 'literal';
      return search && (isConstant ? simplified(spelled(search), context) : writtenFor(search, context));
    }
    case 'CASE': {
      const pruned = pruneCase(expr);
      const condition = context.unknownIsFalse && isCall(pruned, 'CASE') && caseAsCondition(pruned);
      return condition ? simplified(condition, context) : pruned;
    }
    case 'COALESCE':
      return pruneCoalesce(expr);
    case 'CAST':
      return sameType(a.type, type) && !a.type.timeAttribute && !expr.opaque ? a : undefined;
    default:
      return b && isNumeric(type) ? withoutNeutral(expr, a, b) : undefined;
  }
}

function isTwoValued(test: Expr, { facts }: Context): boolean {
  const parts = test.kind === 'call' && isComparison(test.name) ? test.args : [test];
  return parts.every((part) => isNeverNull(part, facts));
}

function rewrittenComparison(name: string, a: Expr, b: Expr, context: Context): Expr | undefined {
  if (isSame(a, b) && (context.unknownIsFalse || !a.type.nullable))
    return acceptsEqual(name) ? givenFacts(nullTest('IS NOT NULL', a), context.facts) : FALSE;
  const search = comparisonOf({ kind: 'call', name, args: [a, b], type: a.type });
  if (search?.operand.type.kind !== 'BOOLEAN') return undefined;
  const { operand, values } = search;
  const [ifFalse, ifTrue] = isLiteral(at(values.points, 0), true) ? values.holds : values.holds.slice(1);
  if (ifFalse !== ifTrue) return ifTrue ? operand : simplified(negate(operand), context);
  return operand.type.nullable ? undefined : ifTrue ? TRUE : FALSE;
}

/** `x + 0`, `x - 0`, `x * 1` and `x / 1`: what is left may still be a key. */
function withoutNeutral({ name, type }: CallExpr, a: Expr, b: Expr): Expr | undefined {
  if (!/^[-+*/]$/.test(name)) return undefined;
  const neutral = name === '+' || name === '-' ? '0' : '1';
  const isNeutral = (expr: Expr): boolean =>
    expr.kind === 'literal' && converter(expr.type, STRING)(expr.value) === neutral;
  if (isNeutral(b)) return cast(a, type);
  return isNeutral(a) && (name === '+' || name === '*') ? cast(b, type) : undefined;
}

function writtenFor(search: Search, { unknownIsFalse }: Context): Expr {
  const { operand, values, ifNull } = search;
  if (values.points.length === 0) return written(unknownIsFalse ? { ...search, ifNull: ifNull ?? false } : search);
  const immaterial = !operand.type.nullable || (unknownIsFalse && ifNull === false);
  return written(immaterial ? { ...search, ifNull: null } : search);
}

/** Simplifies each term by what `learn` takes from those before it. Terms that teach go first. */
function inTurn(terms: readonly Expr[], context: Context, learn: (term: Expr) => Expr | undefined): Expr[] {
  const facts = [...context.facts];
  const results = new Map<Expr, Expr>();
  for (const term of partition(terms, (each) => learn(each) !== undefined).flat()) {
    const result = simplified(term, { ...context, facts });
    const fact = learn(term) && learn(result);
    if (fact && facts.length < MAX_FACTS) facts.push(fact);
    results.set(term, result);
  }
  return [...results.values()];
}

function simplifiedAnd(expr: CallExpr, context: Context): Expr {
  const { unknownIsFalse } = context;
  const parts = inTurn(conjuncts(expr), context, (term) => (unknownIsFalse && isFact(term) ? term : undefined));
  const terms = mergeSearches('AND', parts.flatMap(conjuncts), (search) => writtenFor(search, context));
  if (terms.some((term) => isLiteral(term, false)) || (unknownIsFalse && contradict(terms))) return FALSE;
  return and(unknownIsFalse ? withoutImplied(terms) : terms) ?? TRUE;
}

function simplifiedOr(expr: CallExpr, context: Context): Expr {
  const nullsFirst = partition(disjuncts(expr), (term) => isCall(term, 'IS NULL')).flat();
  const parts = inTurn(nullsFirst, context, (term) =>
    isFact(term) && isTwoValued(term, context) ? negate(term) : undefined,
  );
  const terms = mergeSearches('OR', parts.flatMap(disjuncts), (search) => writtenFor(search, context));
  if (terms.some((term) => isLiteral(term, true)) || coversAll(terms)) return TRUE;
  return (context.unknownIsFalse && nullSafeEquality(terms)) || or(terms);
}

/** `p OR p IS NOT TRUE`, or `p OR NOT p` where p is never unknown. */
function coversAll(terms: readonly Expr[]): boolean {
  const present = new Set(terms.map(digest));
  return terms.some(
    (term) =>
      (isCall(term, 'IS NOT TRUE') || (isCall(term, 'NOT') && !term.type.nullable)) &&
      present.has(digest(at(term.args, 0))),
  );
}
