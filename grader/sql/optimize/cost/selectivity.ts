// The share of rows that Flink expects a condition to keep. It has no statistics here, so these are its defaults.
import { at, partition } from '../../../model/arrays.ts';
import { columnsOf, type Expr } from '../../expressions/expr.ts';
import { conjuncts, isCall, isComparison, searchOf, withoutSearch } from '../../expressions/simplify.ts';
import { fieldsOf, idsOf, readsOnly } from '../../logical/fields.ts';
import type { Relation } from '../../logical/relation.ts';

const EQUAL = 0.15;
const COMPARISON = 0.5;
export const OTHER = 0.25;
const ESTIMATES: Readonly<Record<string, number>> = { 'IS NULL': 0.1, 'IS NOT NULL': 0.9, LIKE: 0.05 };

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

/** Flink's own estimate. */
export function estimated(conditions: readonly Expr[], distinctCount: DistinctCount): number {
  const ofValue = (operand: Expr): number =>
    operand.kind === 'column' ? 1 / (distinctCount(operand.index) ?? 1 / EQUAL) : EQUAL;
  const estimate = (term: Expr): number => {
    if (term.kind !== 'call') return OTHER;
    const { name, args } = term;
    const search = searchOf(term);
    if (name === 'AND') return product(args.map(estimate));
    if (name === 'NOT') return 1 - estimate(at(args, 0));
    if (name === 'OR') {
      const shares = args.map(estimate);
      const overlap = new Set(columnsOf(term)).size > 1 ? product(shares) : 0;
      return Math.min(1, shares.reduce((sum, share) => sum + share) - overlap);
    }
    if (name === 'SEARCH' && search) {
      const { points, holds } = search.values;
      const isList = holds.every((held, region) => held === (region % 2 === 1));
      return isList ? Math.min(1, points.length * ofValue(search.operand)) : estimate(withoutSearch(term));
    }
    const equal = search ? ofValue(search.operand) : EQUAL;
    if (name === '=' || name === '<>') return name === '=' ? equal : 1 - equal;
    return isComparison(name) ? COMPARISON : (ESTIMATES[name] ?? OTHER);
  };
  return product(conditions.flatMap(conjuncts).map(estimate));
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
