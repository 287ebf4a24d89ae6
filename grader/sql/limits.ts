import { LimitExceeded, type Place } from '../model/errors.ts';
import { countTerms, type Expr } from './expressions/expr.ts';

/** Logical operators in a query, with each view and CTE counted once for every use. */
export const MAX_OPERATORS = 1000;

export const MAX_INSERTS = 20;

export const MAX_COLUMNS = 1000;

export const MAX_GROUPING_SETS = 256;

/** The greatest bound of a pattern's quantifier. */
export const MAX_REPETITIONS = 1000;

/** Terms in one expression, once the views and CTEs beneath it are written out. */
export const MAX_TERMS = 50_000;

export function queryTooLarge(what: string, limit: number, place?: Place): LimitExceeded {
  return new LimitExceeded(
    'query-too-large',
    `The query has more than ${limit} ${what} once its views and CTEs are written out, which is the limit. Simplify it.`,
    place,
  );
}

/** Sharing lets a short text stand for an enormous expression, so this runs before anything walks one. */
export function limitTerms(expr: Expr, place?: Place): Expr {
  if (countTerms(expr) > MAX_TERMS) throw queryTooLarge('terms in one expression', MAX_TERMS, place);
  return expr;
}
