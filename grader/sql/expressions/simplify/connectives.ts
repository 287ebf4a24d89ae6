import { at, distinctBy } from '../../../model/arrays.ts';
import { BOOLEAN } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { call } from '../calls.ts';
import { type CallExpr, digest, type Expr, literal } from '../expr.ts';
import { callOf } from '../functions/definition.ts';

export const TRUE: Expr = literal(true, BOOLEAN);
export const FALSE: Expr = literal(false, BOOLEAN);

export function isLiteral(expr: Expr, value: Value): boolean {
  return expr.kind === 'literal' && expr.value === value;
}

export function isCall(expr: Expr, name: string): expr is CallExpr & { readonly called: never } {
  return expr.kind === 'call' && expr.name === name;
}

/** A test of operands that are already held alike, without the casts that a written one gets. */
export function testOf(name: string, operands: readonly Expr[]): Expr {
  return name === '=' || name === '<>' ? callOf(name, operands, BOOLEAN) : call(name, operands);
}

/** The terms that must all hold. TRUE has none. */
export function conjuncts(expr: Expr | undefined): Expr[] {
  if (!expr || isLiteral(expr, true)) return [];
  return isCall(expr, 'AND') ? expr.args.flatMap(conjuncts) : [expr];
}

/** The terms of which one must hold. FALSE has none. */
export function disjuncts(expr: Expr): Expr[] {
  if (isLiteral(expr, false)) return [];
  return isCall(expr, 'OR') ? expr.args.flatMap(disjuncts) : [expr];
}

export function and(exprs: readonly Expr[]): Expr | undefined {
  const terms = distinct(exprs.flatMap(conjuncts));
  return terms.length > 1 ? call('AND', terms) : terms[0];
}

export function or(exprs: readonly Expr[]): Expr {
  const terms = distinct(exprs.flatMap(disjuncts));
  return terms.length > 1 ? call('OR', terms) : (terms[0] ?? FALSE);
}

function distinct(exprs: readonly Expr[]): Expr[] {
  return distinctBy(exprs, digest);
}

const OPPOSITES: ReadonlyMap<string, string> = new Map(
  (
    [
      ['=', '<>'],
      ['<', '>='],
      ['>', '<='],
      ['IS NULL', 'IS NOT NULL'],
      ['IS TRUE', 'IS NOT TRUE'],
      ['IS FALSE', 'IS NOT FALSE'],
      ['IS DISTINCT FROM', 'IS NOT DISTINCT FROM'],
      ['AND', 'OR'],
    ] as const
  ).flatMap(([a, b]): [string, string][] => [
    [a, b],
    [b, a],
  ]),
);

/** NOT, pushed as far in as it goes. */
export function negate(expr: Expr): Expr {
  if (expr.kind === 'literal') return expr.value === null ? expr : literal(!expr.value, BOOLEAN);
  if (isCall(expr, 'NOT')) return at(expr.args, 0);
  const opposite = expr.kind === 'call' && OPPOSITES.get(expr.name);
  if (!opposite) return call('NOT', [expr]);
  return testOf(opposite, opposite === 'AND' || opposite === 'OR' ? expr.args.map(negate) : expr.args);
}

/** `(a AND b) OR (a AND c)` as `a AND (b OR c)`, so that a join finds its key in each branch. */
export function pullFactors(terms: readonly Expr[]): Expr {
  const branches = terms.map((term) => new Map(conjuncts(term).map((factor) => [digest(factor), factor])));
  const common = new Map([...at(branches, 0)].filter(([key]) => branches.every((branch) => branch.has(key))));
  const rests = branches.map((branch) => and([...branch].flatMap(([key, factor]) => (common.has(key) ? [] : factor))));
  const rest = rests.every((each) => each !== undefined) ? or(rests) : TRUE;
  return and([...common.values(), rest]) ?? TRUE;
}

/** `a = b OR (a IS NULL AND b IS NULL)`, which a join takes as a key. */
export function nullSafeEquality(terms: readonly Expr[]): Expr | undefined {
  const [equality, both] = [terms.find((term) => isCall(term, '=')), terms.find((term) => isCall(term, 'AND'))];
  if (terms.length !== 2 || !equality || !both) return undefined;
  const listed = (exprs: readonly Expr[]): string => exprs.map(digest).sort().join();
  const tests = equality.args.map((side) => call('IS NULL', [side]));
  return listed(tests) === listed(both.args) ? call('IS NOT DISTINCT FROM', equality.args) : undefined;
}
