import type { Value } from '../../../model/values.ts';
import { isRuntimeError } from '../failures.ts';
import { converter } from '../values/convert.ts';
import { type Family, nullOnNull, ownType, zoneOf } from './definition.ts';

/** These are typed by cast.ts, since a type is no argument. */
export const casts: Family = {
  CAST: {
    takes: 'value AS type',
    bind: () => undefined,
    compile: (call, operand) => nullOnNull(converter(ownType(call.args), call.type, zoneOf(call)), operand),
  },
  TRY_CAST: {
    takes: 'value AS type',
    bind: () => undefined,
    compile(call, operand) {
      const convert = converter(ownType(call.args), call.type, zoneOf(call));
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
