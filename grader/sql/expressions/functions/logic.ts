import { at } from '../../../model/arrays.ts';
import { BOOLEAN } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { callOf, type Family, type SqlFunction, scalar, spelledOut } from './definition.ts';
import { matchSignature } from './signature.ts';

/** AND or OR: one operand with the `decisive` value settles it, and the rest are not evaluated. */
function connective(decisive: boolean): SqlFunction {
  const takes = 'boolean, boolean…';
  return {
    takes,
    bind(args, { name }) {
      const flat = args.flatMap((arg) => (arg.kind === 'call' && arg.name === name ? arg.args : arg));
      return matchSignature(takes, args) && callOf(name, flat, BOOLEAN);
    },
    compile: (_, args) => (row, clock) => {
      let result: Value = !decisive;
      for (const arg of args) {
        const value = arg(row, clock);
        if (value === decisive) return decisive;
        if (value === null) result = null;
      }
      return result;
    },
  };
}

function test(takes: string, wanted: Value, holds: boolean): SqlFunction {
  return {
    takes,
    bind: (args, { name }) => matchSignature(takes, args) && callOf(name, args, BOOLEAN, false),
    compile(_, args) {
      const operand = at(args, 0);
      return (row, clock) => (operand(row, clock) === wanted) === holds;
    },
  };
}

export const logic: Family = {
  AND: connective(false),
  OR: connective(true),
  NOT: scalar('boolean', BOOLEAN, (value: boolean) => !value),
  'IS NULL': test('value', null, true),
  'IS NOT NULL': test('value', null, false),
  'IS TRUE': test('boolean', true, true),
  'IS NOT TRUE': test('boolean', true, false),
  'IS FALSE': test('boolean', false, true),
  'IS NOT FALSE': test('boolean', false, false),
  'IS UNKNOWN': spelledOut('boolean', ({ call }, value) => call('IS NULL', value)),
  'IS NOT UNKNOWN': spelledOut('boolean', ({ call }, value) => call('IS NOT NULL', value)),
};
