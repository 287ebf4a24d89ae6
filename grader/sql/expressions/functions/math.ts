import { divideHalfUp, powerOfTen, rescale } from '../../../model/decimal.ts';
import { type DataType, DOUBLE, dataType, isFloating, STRING } from '../../../model/types.ts';
import type { Value } from '../../../model/values.ts';
import { MAX_DIGITS, wholeDigits } from '../common-type.ts';
import type { Expr } from '../expr.ts';
import { runtimeError } from '../failures.ts';
import { exp, ln, log10, power } from '../values/logarithms.ts';
import { doubleToDecimal, narrower, toDecimal, wrapper } from '../values/numbers.ts';
import { type Family, type Operation, ownType, prepared, type SqlFunction, scalar } from './definition.ts';
import { truncation } from './time-units.ts';

type Divide = (dividend: bigint, divisor: bigint) => bigint;

/** Beyond this many digits from the point, rounding any value gives the same result. */
const FARTHEST_DIGIT = 400;

function ofDouble(operation: (x: number) => number): SqlFunction {
  return scalar('double', DOUBLE, operation);
}

function roundedType(args: readonly Expr[]): DataType {
  const [type, digits] = [ownType(args), args[1]];
  if (type.kind !== 'DECIMAL' || (digits && (digits.kind !== 'literal' || digits.value === null))) return type;
  const scale = Number(digits?.value ?? 0);
  if (scale >= type.scale) return type;
  return dataType('DECIMAL', Math.min(MAX_DIGITS, wholeDigits(type) + 1 + Math.max(scale, 0)), Math.max(scale, 0));
}

/** ROUND or TRUNCATE. A double is rounded as the decimal that it prints as. */
function rounding(divide: Divide): SqlFunction {
  const round = (unscaled: bigint, scale: number, digits: number): bigint => {
    if (digits >= scale) return unscaled;
    const unit = powerOfTen(scale - Math.max(digits, -FARTHEST_DIGIT));
    return divide(unscaled, unit) * unit;
  };
  return prepared('number, int?', roundedType, ({ name, args, type }) => {
    const from = ownType(args);
    if (type.kind === 'DECIMAL') {
      return (value: bigint, digits: number = 0) => toDecimal(round(value, from.scale, digits), from.scale, type);
    }
    const [wrap, narrow] = [wrapper(type.kind), narrower(type.kind)];
    if (!isFloating(type)) return (value: bigint, digits: number = 0) => wrap(round(BigInt(value), 0, digits));
    return (value: number, digits: number = 0) => {
      if (!Number.isFinite(value)) throw runtimeError(`${name} is given ${value}`, 'Look for a division by zero.');
      const { unscaled, scale } = doubleToDecimal(value);
      return narrow(Number(`${round(unscaled, scale, digits)}e${-scale}`));
    };
  });
}

/** FLOOR or CEIL, of a number or of a time. */
function whole(direction: 'floor' | 'ceil'): SqlFunction {
  const type = (args: readonly Expr[]): DataType => ({ ...ownType(args), scale: 0 });
  const ofNumber = prepared('number', type, ({ args }): Operation => {
    const from = ownType(args);
    if (from.kind !== 'DECIMAL') return isFloating(from) ? Math[direction] : (value: Value) => value;
    const [unit, step] = [powerOfTen(from.scale), direction === 'floor' ? -1n : 1n];
    return (value: bigint) => value / unit + ((value % unit) * step > 0n ? step : 0n);
  });
  const ofTime = truncation(direction);
  return {
    takes: `${ofNumber.takes} | ${ofTime.takes}`,
    bind: (args, site) => (args.length === 1 ? ofNumber : ofTime).bind(args, site),
    compile: (call, args) => (args.length === 1 ? ofNumber : ofTime).compile(call, args),
  };
}

export const math: Family = {
  ABS: prepared('number', ownType, ({ type }) => {
    if (type.kind === 'DECIMAL') return (value: bigint) => (value < 0n ? -value : value);
    if (type.kind === 'BIGINT') return (value: bigint) => BigInt.asIntN(64, value < 0n ? -value : value);
    const narrow = narrower(type.kind);
    return (value: number) => narrow(Math.abs(value));
  }),
  SIGN: prepared('number', ownType, ({ type }) => (value: number | bigint) => {
    const sign = Math.sign(Number(value));
    return typeof value === 'bigint' ? rescale(BigInt(sign), 0, type.scale) : sign;
  }),
  ROUND: rounding(divideHalfUp),
  TRUNCATE: rounding((dividend, divisor) => dividend / divisor),
  FLOOR: whole('floor'),
  CEIL: whole('ceil'),
  POWER: scalar('double, double', DOUBLE, power),
  SQRT: ofDouble((x) => power(x, 0.5)),
  EXP: ofDouble(exp),
  LN: ofDouble(ln),
  LOG: scalar('double, double?', DOUBLE, (a: number, b?: number) => (b === undefined ? ln(a) : ln(b) / ln(a))),
  LOG2: ofDouble((x) => ln(x) / Math.LN2),
  LOG10: ofDouble(log10),
  SIN: ofDouble(Math.sin),
  COS: ofDouble(Math.cos),
  TAN: ofDouble(Math.tan),
  COT: ofDouble((x) => 1 / Math.tan(x)),
  ASIN: ofDouble(Math.asin),
  ACOS: ofDouble(Math.acos),
  ATAN: ofDouble(Math.atan),
  ATAN2: scalar('double, double', DOUBLE, Math.atan2),
  SINH: ofDouble(Math.sinh),
  COSH: ofDouble(Math.cosh),
  TANH: ofDouble(Math.tanh),
  DEGREES: ofDouble((x) => x * (180 / Math.PI)),
  RADIANS: ofDouble((x) => x * (Math.PI / 180)),
  PI: scalar('', DOUBLE, () => Math.PI),
  E: scalar('', DOUBLE, () => Math.E),
  BIN: scalar('bigint', STRING, (value: bigint) => BigInt.asUintN(64, value).toString(2)),
};
