// The share of rows that Flink expects a condition to keep. It has no statistics here, so these are its defaults.

import { at, partition } from '../../model/arrays.ts';
import type { Expr } from '../expressions/expr.ts';
import { comparisonOf, conjuncts, isCall, isComparison, searchOf, withoutSearch } from '../expressions/simplify.ts';
import { idsOf, readsOnly } from '../logical/fields.ts';
import type { Relation } from '../logical/relation.ts';
import { fieldsOf } from '../logical/traverse.ts';

const EQUAL = 0.15;
const COMPARISON = 0.5;
export const OTHER = 0.25;
const ESTIMATES: Readonly<Record<string, number>> = { 'IS NULL': 0.1, 'IS NOT NULL': 0.9, LIKE: 0.05 };

const MAX_CLAUSES = 64;

/** How many values a column has, where Flink knows it. */
export type DistinctCount = (id: number) => number | undefined;

function product(factors: readonly number[]): number {
  return factors.reduce((all, factor) => all * factor, 1);
}

/** Calcite's coarser guess. */
export function guessed(conditions: readonly Expr[]): number {
  const guess = (term: Expr): number => {
    if (term.kind !== 'call') return OTHER;
    if (term.name === 'IS NOT NULL') return 0.9;
    return term.name === '=' ? EQUAL : isComparison(term.name) || term.name.endsWith('FROM') ? COMPARISON : OTHER;
  };
  return product(conditions.map(guess));
}

function isList(term: Expr): boolean {
  return (
    isCall(term, 'SEARCH') &&
    (searchOf(term)?.values.holds.every((held, region) => held === (region % 2 === 1)) ?? false)
  );
}

/** The conjunctive normal form, unless it is too long: each clause holds if one of its terms does. */
function clausesOf(term: Expr): Expr[][] {
  if (isCall(term, 'SEARCH') && !isList(term)) return clausesOf(withoutSearch(term));
  if (isCall(term, 'AND')) return term.args.flatMap(clausesOf);
  if (!isCall(term, 'OR')) return [[term]];
  const parts = term.args.map(clausesOf);
  if (product(parts.map(({ length }) => length)) > MAX_CLAUSES) return [[term]];
  return parts.reduce((all, part) => all.flatMap((clause) => part.map((more) => [...clause, ...more])));
}

/** Flink's own estimate. An OR counts for less beside another condition, since Flink then multiplies it out. */
export function estimated(conditions: readonly Expr[], distinctCount: DistinctCount): number {
  const ofValue = (operand: Expr): number =>
    operand.kind === 'column' ? 1 / (distinctCount(operand.index) ?? 1 / EQUAL) : EQUAL;
  const ofAll = (terms: readonly Expr[]): number => product(terms.flatMap(clausesOf).map(ofAny));
  const ofAny = (terms: readonly Expr[]): number => {
    // Comparisons of one column exclude each other.
    const shares = new Map<number | Expr, number>();
    for (const term of terms) {
      const operand = comparisonOf(term)?.operand;
      const key = operand?.kind === 'column' ? operand.index : term;
      shares.set(key, Math.min(1, (shares.get(key) ?? 0) + estimate(term)));
    }
    const all = [...shares.values()];
    return Math.min(1, all.reduce((sum, share) => sum + share) - (all.length > 1 ? product(all) : 0));
  };
  const estimate = (term: Expr): number => {
    if (term.kind !== 'call') return OTHER;
    const { name, args } = term;
    const search = searchOf(term);
    if (name === 'AND') return ofAll(args);
    if (name === 'OR') return ofAny(args);
    if (name === 'NOT') return 1 - estimate(at(args, 0));
    if (name === 'SEARCH' && search) {
      const listed = search.values.points.length * ofValue(search.operand);
      return isList(term) ? Math.min(1, listed) : estimate(withoutSearch(term));
    }
    const equal = search ? ofValue(search.operand) : EQUAL;
    if (name === '=' || name === '<>') return name === '=' ? equal : 1 - equal;
    return isComparison(name) ? COMPARISON : (ESTIMATES[name] ?? OTHER);
  };
  const terms = conditions.flatMap(conjuncts);
  return terms.length === 1 ? estimate(at(terms, 0)) : ofAll(terms);
}

/** Of a HAVING. */
function ofAggregates(term: Expr): number {
  if (isCall(term, 'NOT')) return 1 - ofAggregates(at(term.args, 0));
  return ['LIKE', 'SEARCH', 'IS NULL'].some((name) => isCall(term, name)) ? OTHER : estimated([term], () => undefined);
}

/** Which estimate applies depends on the operator beneath the filter. */
export function selectivity(input: Relation, conditions: readonly Expr[], distinctCount: DistinctCount): number {
  const passing = (beneath: Relation, ids: ReadonlySet<number>, rest: (others: Expr[]) => number): number => {
    const [own, others] = partition(conditions, (condition) => readsOnly(condition, ids));
    return selectivity(beneath, own, distinctCount) * rest(others);
  };
  if (conditions.length === 0) return 1;
  switch (input.kind) {
    case 'scan':
      return input.source.watermark ? guessed(conditions) : estimated(conditions, distinctCount);
    case 'project':
      return input.isAlias ? selectivity(input.input, conditions, distinctCount) : estimated(conditions, distinctCount);
    case 'aggregate':
      return passing(input.input, idsOf(input.keys), (others) => product(others.map(ofAggregates)));
    case 'sort':
      return selectivity(input.input, conditions, distinctCount);
    case 'over':
      return passing(input.input, idsOf(fieldsOf(input.input)), guessed);
    case 'window-assign':
    case 'values':
    case 'replicate':
      return guessed(conditions);
    default:
      return estimated(conditions, distinctCount);
  }
}
