import type { Value } from '../../../model/values.ts';
import { isRuntimeError } from '../failures.ts';
import { converter } from '../values/convert.ts';
import { type Family, nullOnNull, typeAt } from './definition.ts';

/** These are typed by cast.ts, since a type is no argument. */
export const casts: Family = {
  CAST: {
    takes: 'value AS type',
    bind: () => undefined,
    compile: ({ args, type }, operand) => nullOnNull(converter(typeAt(args, 0), type), operand),
  },
  TRY_CAST: {
    takes: 'value AS type',
    bind: () => undefined,
    compile({ args, type }, operand) {
      const convert = converter(typeAt(args, 0), type);
      return nullOnNull((value: Value) => {
        try {
          return convert(value);
        } catch (error) {
          if (isRuntimeError(error)) return null;
          throw error;
        }
      }, operand);
    },
  },
};
