// Each operator draws from a seed of its own, afresh in each replay, so that a verdict can be repeated.
import { type DataType, DOUBLE, dataType, INT } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import type { Clock } from '../expr.ts';
import { runtimeError } from '../failures.ts';
import { JavaRandom } from '../values/java-random.ts';
import { callOf, type Family, type SqlFunction } from './definition.ts';
import { matchSignature } from './signature.ts';

type Generators = WeakMap<Clock, JavaRandom>;

/** For the calls with no seed. */
const shared: Generators = new WeakMap();

function generatorIn(generators: Generators, operator: Clock, seed: number): JavaRandom {
  const generator = generators.get(operator) ?? new JavaRandom(seed);
  generators.set(operator, generator);
  return generator;
}

/** A call with `arity` arguments has no seed, and one with more has it first. */
function drawing(
  takes: string,
  type: DataType,
  arity: number,
  draw: (from: JavaRandom, last: number) => Value,
): SqlFunction {
  return {
    takes,
    isRandom: true,
    bind(written, { name }) {
      const args = matchSignature(takes, written);
      return args && callOf(name, args, type);
    },
    compile(call, args) {
      const own: Generators = new WeakMap();
      const generatorOf = (operator: Clock, seed: number): JavaRandom => {
        // Neighbouring seeds begin alike, so the ids are spread out.
        if (args.length === arity) return generatorIn(shared, operator, Math.imul(operator.node?.id ?? 0, 0x9e3779b9));
        // On Flink a seed that is no constant starts anew in each row.
        return call.args[0]?.kind === 'literal' ? generatorIn(own, operator, seed) : new JavaRandom(seed);
      };
      return (row, operator) => {
        const values = args.map((arg) => arg(row, operator));
        return values.includes(null) ? null : draw(generatorOf(operator, Number(values[0])), Number(values.at(-1)));
      };
    },
  };
}

function integer(from: JavaRandom, bound: number): number {
  if (bound > 0) return from.below(bound);
  throw runtimeError(`RAND_INTEGER is asked for a number below ${bound}`, 'Give it a bound of 1 or more.');
}

/** Of version 4. */
function uuid(from: JavaRandom): string {
  const digit = (mark: string): string => (mark === 'x' ? from.bits(4) : 8 + from.bits(2)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

export const random: Family = {
  RAND: drawing('int?', DOUBLE, 0, (from) => from.fraction()),
  RAND_INTEGER: drawing('int, int?', INT, 1, integer),
  UUID: drawing('', dataType('CHAR', 36), 0, uuid),
};
