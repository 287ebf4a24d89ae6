import { at } from '../../../model/arrays.ts';
import { isInteger } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { isLossless } from '../common-type.ts';
import type { Expr } from '../expr.ts';
import { isWhen } from '../functions/conditional.ts';
import { and, FALSE, or, TRUE } from './connectives.ts';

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

/** Whether the planner knows that a simplified condition cannot hold when all these columns are NULL. */
export function rejectsNulls(condition: Expr, columns: ReadonlySet<number>): boolean {
  if (condition.kind === 'call') {
    const { name, args } = condition;
    if (name === 'AND') return args.some((arg) => rejectsNulls(arg, columns));
    if (name === 'OR') return args.every((arg) => rejectsNulls(arg, columns));
    if (name === 'IS NOT NULL') return isNull(at(args, 0), columns);
  }
  return isNull(condition, columns);
}

/** Whether the planner knows that an expression is NULL when all these columns are. */
export function isNull(expr: Expr, columns: ReadonlySet<number>): boolean {
  if (expr.kind === 'literal') return expr.value === null;
  if (expr.kind === 'column') return columns.has(expr.index);
  const { name, args } = expr;
  if (isKnownStrict(name)) return args.some((arg) => isNull(arg, columns));
  if (name === 'CASE') return args.every((arg, index) => isWhen(index, args) || isNull(arg, columns));
  return (name === 'AND' || name === 'OR') && args.every((arg) => isNull(arg, columns));
}

/** IS NULL or IS NOT NULL, asked of what alone can make the operand NULL: `a + 1` is NULL where `a` is. */
export function nullTest(name: string, operand: Expr): Expr {
  const wanted = name === 'IS NULL';
  if (!operand.type.nullable) return wanted ? FALSE : TRUE;
  if (operand.kind === 'literal') return wanted === (operand.value === null) ? TRUE : FALSE;
  if (operand.kind === 'column' || !isKnownStrict(operand.name)) return call(name, [operand]);
  const { args, type } = operand;
  const from = at(args, 0).type;
  if (operand.name === 'CAST' && !(isInteger(from) && isInteger(type) && isLossless(from, type)))
    return call(name, [operand]);
  const tests = args.map((arg) => nullTest(name, arg));
  return wanted ? or(tests) : (and(tests) ?? TRUE);
}
