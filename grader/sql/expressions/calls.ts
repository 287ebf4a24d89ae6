import { LimitExceeded, type Place } from '../../model/errors.ts';
import { countTerms, type Expr } from './expr.ts';
import { FUNCTIONS } from './functions/index.ts';
import { MAX_EXPRESSION_SIZE } from './limits.ts';
import { unknownFunction } from './unknown-functions.ts';
import { wrongArguments } from './wrong-arguments.ts';

/** Types a call of any scalar operator or function, and makes its coercions explicit. Throws what Flink refuses. */
export function call(name: string, args: readonly Expr[], place?: Place): Expr {
  const definition = FUNCTIONS.get(name);
  if (!definition) throw unknownFunction(name, place);
  const bound = definition.bind(args, { name, place, call: (other, ...operands) => call(other, operands, place) });
  if (!bound) throw wrongArguments(name, definition.takes, args, place);
  if (countTerms(bound) > MAX_EXPRESSION_SIZE) {
    const message = `This expression has more than the limit of ${MAX_EXPRESSION_SIZE} parts once it is spelled out. Simplify it.`;
    throw new LimitExceeded('expression-too-large', message, place);
  }
  return bound;
}
