import type { Place } from '../../model/errors.ts';
import type { Expr } from './expr.ts';
import { FUNCTIONS } from './functions/index.ts';
import { unknownFunction } from './unknown-functions.ts';
import { wrongArguments } from './wrong-arguments.ts';

/** Types a call of any scalar operator or function, and makes its coercions explicit. Throws what Flink refuses. */
export function call(name: string, args: readonly Expr[], place?: Place): Expr {
  const definition = FUNCTIONS.get(name);
  if (!definition) throw unknownFunction(name, place);
  const bound = definition.bind(args, { name, place, call: (other, ...operands) => call(other, operands, place) });
  if (!bound) throw wrongArguments(name, definition.takes, args, place);
  return bound;
}
