import { at } from '../../../model/arrays.ts';
import { rescale } from '../../../model/decimal.ts';
import { type DataType, dataType, isFloating, isInteger, isNumeric } from '../../../model/types.ts';
import { cast } from '../cast.ts';
import { asDecimal, commonType, isInterval, MAX_DIGITS, wholeDigits } from '../common-type.ts';
import type { CallExpr, Expr } from '../expr.ts';
import { runtimeError } from '../failures.ts';
import { divideDecimals, narrower, toDecimal, wrapper } from '../values/numbers.ts';
import { callOf, type Family, nullOnNull, type Operation, prepared, type SqlFunction, typeAt } from './definition.ts';
import { bindTimeArithmetic, timeOperation } from './time-arithmetic.ts';

/** Past 38 digits, Flink gives up digits behind the point, but keeps six. */
function decimalType(whole: number, scale: number): DataType {
  if (whole + scale <= MAX_DIGITS) return dataType('DECIMAL', whole + scale, scale);
  return dataType('DECIMAL', MAX_DIGITS, Math.max(MAX_DIGITS - whole, Math.min(scale, 6)));
}

function nonZero<T extends number | bigint>(divisor: T): T {
  if (divisor) return divisor;
  throw runtimeError('a number is divided by zero', 'Divide by NULLIF(x, 0), which gives NULL there.');
}

/** One operator, for each way in which numbers are held. */
interface Arithmetic {
  readonly takes: string;
  decimalType(a: DataType, b: DataType): DataType;
  decimal(a: DataType, b: DataType, result: DataType): Operation;
  bigint(a: bigint, b: bigint): bigint;
  floating(a: number, b: number): number;
  /** Where it differs from `floating`, before the result wraps around. */
  integer?(a: number, b: number): number;
}

/** A decimal operation on operands that are first brought to the same scale. */
function aligned(operate: (a: bigint, b: bigint) => bigint): Arithmetic['decimal'] {
  return (left, right, result) => {
    const scale = Math.max(left.scale, right.scale);
    return (a: bigint, b: bigint) =>
      toDecimal(operate(rescale(a, left.scale, scale), rescale(b, right.scale, scale)), scale, result);
  };
}

function sumType(a: DataType, b: DataType): DataType {
  return decimalType(Math.max(wholeDigits(a), wholeDigits(b)) + 1, Math.max(a.scale, b.scale));
}

function bindArithmetic(name: string, a: Expr, b: Expr, arithmetic: Arithmetic): Expr {
  const common = commonType([a.type, b.type]) ?? a.type;
  if (common.kind !== 'DECIMAL') return callOf(name, [cast(a, common), cast(b, common)], common);
  const [left, right] = [asDecimal(a.type), asDecimal(b.type)];
  return callOf(name, [cast(a, left), cast(b, right)], arithmetic.decimalType(left, right));
}

function operation(call: CallExpr, arithmetic: Arithmetic): Operation {
  const { type, args } = call;
  if (!isNumeric(type)) return timeOperation(call);
  if (type.kind === 'DECIMAL') return arithmetic.decimal(typeAt(args, 0), typeAt(args, 1), type);
  const { bigint, floating, integer = floating } = arithmetic;
  if (type.kind === 'BIGINT') return (a: bigint, b: bigint) => BigInt.asIntN(64, bigint(a, b));
  const [narrow, operate] = [narrower(type.kind), isFloating(type) ? floating : integer];
  return (a: number, b: number) => narrow(operate(a, b));
}

function negation({ kind }: DataType): Operation {
  if (kind === 'DECIMAL') return (value: bigint) => -value;
  if (kind === 'BIGINT') return (value: bigint) => BigInt.asIntN(64, -value);
  const narrow = narrower(kind);
  return (value: number) => narrow(-value);
}

function operator(arithmetic: Arithmetic): SqlFunction {
  return {
    takes: arithmetic.takes,
    bind(args, site) {
      const [a, b] = args;
      const { name } = site;
      if (a && b)
        return isNumeric(a.type) && isNumeric(b.type)
          ? bindArithmetic(name, a, b, arithmetic)
          : bindTimeArithmetic(site, a, b);
      if (!a || !(isNumeric(a.type) || isInterval(a.type))) return undefined;
      return name === '+' ? a : callOf(name, args, a.type);
    },
    compile: (call, args) => nullOnNull(args.length === 1 ? negation(call.type) : operation(call, arithmetic), args),
  };
}

/** Between whole numbers, a remainder has the divisor's type. */
function remainderType(args: readonly Expr[]): DataType {
  const [a, b] = [typeAt(args, 0), typeAt(args, 1)];
  const scale = Math.max(a.scale, b.scale);
  return scale === 0 ? b : decimalType(Math.min(wholeDigits(a), wholeDigits(b)), scale);
}

const remainder = prepared('exact number, exact number', remainderType, ({ args, type }) => {
  const [left, right] = [at(args, 0).type, at(args, 1).type];
  if (isInteger(left) && left.kind !== 'BIGINT' && isInteger(right) && right.kind !== 'BIGINT') {
    return (a: number, b: number) => (a % nonZero(b)) | 0;
  }
  const wrap = wrapper(type.kind);
  if (isInteger(type)) return (a: bigint, b: bigint) => wrap(BigInt(a) % nonZero(BigInt(b)));
  const operate = aligned((a, b) => a % nonZero(b))(left, right, type) as (a: bigint, b: bigint) => bigint | null;
  return (a: bigint, b: bigint) => operate(BigInt(a), BigInt(b));
});

export const arithmetic: Family = {
  '+': operator({
    takes: 'number, number | date or time, interval | interval, interval',
    decimalType: sumType,
    decimal: aligned((a, b) => a + b),
    bigint: (a, b) => a + b,
    floating: (a, b) => a + b,
  }),
  '-': operator({
    takes: 'number, number? | date or time, interval | interval, interval?',
    decimalType: sumType,
    decimal: aligned((a, b) => a - b),
    bigint: (a, b) => a - b,
    floating: (a, b) => a - b,
  }),
  '*': operator({
    takes: 'number, number | interval, integer',
    decimalType: (a, b) => decimalType(wholeDigits(a) + wholeDigits(b) + 1, a.scale + b.scale),
    decimal: (left, right, result) => (a: bigint, b: bigint) => toDecimal(a * b, left.scale + right.scale, result),
    bigint: (a, b) => a * b,
    floating: (a, b) => a * b,
    integer: Math.imul,
  }),
  '/': operator({
    takes: 'number, number',
    decimalType: (a, b) => decimalType(wholeDigits(a) + b.scale, Math.max(6, a.scale + b.precision + 1)),
    decimal: (left, right, result) => (a: bigint, b: bigint) =>
      divideDecimals({ unscaled: a, scale: left.scale }, { unscaled: nonZero(b), scale: right.scale }, result),
    bigint: (a, b) => a / nonZero(b),
    floating: (a, b) => a / b,
    integer: (a, b) => a / nonZero(b),
  }),
  '%': remainder,
  MOD: remainder,
};
