import type { Expr } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { unmergedTerms } from './ranges.ts';

/**
 * The calls that Calcite knows to be NULL when an argument is. Others are too, such as UPPER, `%` and `||`, but the
 * planner does not know it, and what it knows decides the plan.
 */
const KNOWN_STRICT: ReadonlySet<string> = new Set(
  'NOT,=,<>,<,<=,>,>=,LIKE,SIMILAR TO,+,-,*,/,CAST,TRIM,FLOOR,CEIL,EXTRACT,TIMESTAMPDIFF'.split(','),
);

export function isKnownStrict(name: string): boolean {
  return KNOWN_STRICT.has(name);
}

/**
 * Whether the planner knows that the condition cannot hold when all these columns are NULL. It does not know that of a
 * BETWEEN or an IN list of literals, so pass the whole condition and not its terms one by one.
 */
export function rejectsNulls(condition: Expr, columns: ReadonlySet<number>): boolean {
  if (condition.kind === 'call') {
    const { name, args } = condition;
    if (name === 'AND') return unmergedTerms(condition).some((arg) => rejectsNulls(arg, columns));
    if (name === 'OR')
      return args.every((arg) => rejectsNulls(arg, columns)) && unmergedTerms(condition).length === args.length;
    if (name === 'IS NOT NULL' || name === 'IS DISTINCT FROM') return args.every((arg) => isNull(arg, columns));
  }
  return isNull(condition, columns);
}

function isNull(expr: Expr, columns: ReadonlySet<number>): boolean {
  if (expr.kind === 'literal') return expr.value === null;
  if (expr.kind === 'column') return columns.has(expr.index);
  const { name, args } = expr;
  if (isKnownStrict(name)) return args.some((arg) => isNull(arg, columns));
  if (name === 'CASE') return args.every((arg, index) => isWhen(index, args) || isNull(arg, columns));
  return (name === 'AND' || name === 'OR') && args.every((arg) => isNull(arg, columns));
}
