import { at } from '../../../model/arrays.ts';
import { BIGINT, DOUBLE } from '../../../model/types.ts';
import { call } from '../calls.ts';
import { cast } from '../cast.ts';
import { type Expr, literal } from '../expr.ts';
import { averageType } from './definitions.ts';

/**
 * Flink's planner rewrites the STDDEV and VAR family into sums and a count, in the argument's own type. `aggregate`
 * registers one of those and gives its value. Undefined for any other aggregate.
 */
export function expandAggregate(
  name: string,
  args: readonly Expr[],
  aggregate: (name: string, args: Expr[]) => Expr,
): Expr | undefined {
  if (!/^(STDDEV|VAR)/.test(name)) return undefined;
  const operand = at(args, 0);
  const type = averageType(operand.type);
  const square = (expr: Expr): Expr => call('*', [cast(expr, type), cast(expr, type)]);
  const squares = aggregate('SUM', [square(operand)]);
  const sum = aggregate('SUM', [operand]);
  const count = aggregate('COUNT', [operand]);
  const one = literal(1n, BIGINT);
  const divisor = name.endsWith('POP')
    ? count
    : call('CASE', [call('=', [count, one]), literal(null, BIGINT), call('-', [count, one])]);
  const variance = call('/', [call('-', [squares, call('/', [square(sum), count])]), divisor]);
  return cast(name.startsWith('STDDEV') ? call('POWER', [variance, literal(0.5, DOUBLE)]) : variance, type);
}
