import { at } from '../../../model/arrays.ts';
import { BOOLEAN, type DataType, dataType, isInteger, isNumeric, isText } from '../../../model/types.ts';
import { compareValues, type Value } from '../../../model/values.ts';
import { cast } from '../cast.ts';
import { commonType, isBinary } from '../common-type.ts';
import { type Evaluator, type Expr, literal } from '../expr.ts';
import { callOf, type Family, nullOnNull, type SqlFunction, spelledOut, withNulls } from './definition.ts';

/** Whether the argument of a CASE at this position is a WHEN. */
export function isWhen(index: number, args: readonly unknown[]): boolean {
  return index % 2 === 0 && index < args.length - 1;
}

function bindCase(args: readonly Expr[]): Expr | undefined {
  const type = commonType(args.filter((_, index) => !isWhen(index, args)).map((arg) => arg.type));
  const whens = args.filter((_, index) => isWhen(index, args));
  if (!type || type.kind === 'NULL' || whens.some((when) => !commonType([when.type, BOOLEAN]))) return undefined;
  const coerced = args.map((arg, index) => cast(arg, isWhen(index, args) ? BOOLEAN : type));
  return callOf('CASE', coerced, type, type.nullable);
}

function compileCase(args: readonly Evaluator[]): Evaluator {
  const branches = args.flatMap((when, index) => (isWhen(index, args) ? { when, result: at(args, index + 1) } : []));
  const otherwise = at(args, args.length - 1);
  return (row, clock) => {
    for (const { when, result } of branches) if (when(row, clock) === true) return result(row, clock);
    return otherwise(row, clock);
  };
}

/** A call of arguments that all take their common type. Among times, that is DATE or else TIMESTAMP_LTZ if one is. */
function bindAlike(name: string, args: readonly Expr[], nullable?: boolean): Expr | undefined {
  const types = args.map((arg) => arg.type);
  const [date, instant] = ['DATE', 'TIMESTAMP_LTZ'].map((wanted) => types.find(({ kind }) => kind === wanted));
  const lift = (type: DataType): DataType => date ?? { ...type, kind: instant?.kind ?? type.kind };
  const type = commonType(types.map((each) => (each.kind === 'TIMESTAMP' ? lift(each) : each)));
  if (!type || type.kind === 'NULL') return undefined;
  const coerced = args.map((arg) => cast(arg, type));
  return callOf(name, coerced, type, nullable);
}

function firstNotNull(takes: string, count?: number): SqlFunction {
  return {
    takes,
    bind(args, { name }) {
      const nullable = args.every((arg) => arg.type.nullable);
      return args.length === (count ?? args.length) ? bindAlike(name, args, nullable) : undefined;
    },
    compile: (_, args) => (row, clock) => {
      for (const arg of args) {
        const value = arg(row, clock);
        if (value !== null) return value;
      }
      return null;
    },
  };
}

function extreme(sign: number): SqlFunction {
  const better = (best: Value, value: Value): Value => (compareValues(value, best) * sign > 0 ? value : best);
  return {
    takes: 'values of one family',
    bind: (args, { name }) =>
      args.some(({ type }) => type.kind === 'NULL' || type.parts) ? undefined : bindAlike(name, args),
    compile: (_, args) => nullOnNull((...values: Value[]) => values.reduce(better), args),
  };
}

export const conditional: Family = {
  CASE: {
    takes: 'boolean conditions, and results of one family',
    bind: bindCase,
    compile: (_, args) => compileCase(args),
  },
  IF: {
    takes: 'boolean, then two values of one family',
    bind(args) {
      const [condition, yes, no] = args;
      if (condition?.type.kind !== 'BOOLEAN' || !yes || !no || args.length > 3) return undefined;
      const common = commonType([yes.type, no.type]);
      if (!common || common.parts || yes.type.kind === 'NULL' || no.type.kind === 'NULL') return undefined;
      const type = isNumeric(common) || isText(common) ? common : yes.type;
      return callOf('IF', [condition, cast(yes, type), cast(no, type)], type);
    },
    compile: (_, args) => compileCase(args),
  },
  COALESCE: firstNotNull('values of one family'),
  IFNULL: firstNotNull('two values of one family', 2),
  NULLIF: spelledOut('value, value', ({ call }, value, unwanted) =>
    call('CASE', call('=', value, unwanted), literal(null, value.type), value),
  ),
  ELT: {
    takes: 'a position, then texts or bytes',
    bind([position, ...choices], { name }) {
      const type = commonType(choices.map((choice) => choice.type));
      if (!position || !isInteger(position.type) || !type || !(isText(type) || isBinary(type))) return undefined;
      const varying = dataType(isText(type) ? 'VARCHAR' : 'VARBINARY', type.precision);
      return callOf(name, [position, ...choices], varying, true);
    },
    compile: (_, args) =>
      withNulls((position: Value, ...choices: Value[]) => choices[Number(position) - 1] ?? null, args),
  },
  GREATEST: extreme(1),
  LEAST: extreme(-1),
};
