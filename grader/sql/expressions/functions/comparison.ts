import { at } from '../../../model/arrays.ts';
import { unsupported } from '../../../model/errors.ts';
import {
  BIGINT,
  BOOLEAN,
  type DataType,
  dataType,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  sameType,
  typeName,
} from '../../../model/types.ts';
import { compareValues, sameValue, type Value, valueKey } from '../../../model/values.ts';
import { cast, castCall } from '../cast.ts';
import { commonType, isBinary, isDatetime, isExact, wholeDigits } from '../common-type.ts';
import { type Expr, literal } from '../expr.ts';
import { converter } from '../values/convert.ts';
import { type CallSite, callOf, type Family, nullOnNull, type SqlFunction, spelledOut, typeAt } from './definition.ts';

const TAKES = 'two values of one family';

/** Both sides, held alike. Texts of any length already are, and so are timestamps of any precision. */
function comparable(a: Expr, b: Expr, ordered: boolean): Expr[] | undefined {
  const [left, right] = [a.type, b.type];
  if (left.kind === 'NULL' || right.kind === 'NULL') {
    const type = left.kind === 'NULL' ? right : left;
    return [cast(a, type), cast(b, type)];
  }
  if (left.parts || right.parts) {
    if (ordered || left.kind !== right.kind) return undefined;
    const type = commonType([left, right]);
    if (!type) throw unsupported(`a comparison of ${typeName(left)} with ${typeName(right)}`);
    return [cast(a, type), cast(b, type)];
  }
  if (isNumeric(left) && isNumeric(right)) return numbers(a, b);
  if (left.kind === right.kind || [isText, isBinary, isTimestamp].some((is) => is(left) && is(right))) return [a, b];
  if (isText(left)) return withText(a, b, ordered);
  return isText(right) ? withText(b, a, ordered)?.reverse() : undefined;
}

function withText(text: Expr, other: Expr, ordered: boolean): Expr[] | undefined {
  // Flink compares the Java objects here, so `flag = 'true'` is never true.
  if (other.type.kind === 'BOOLEAN' && !ordered) return [text, other];
  if (isDatetime(other.type) || other.type.kind === 'BOOLEAN') return [cast(text, other.type), other];
  const type = ordered && isNumeric(other.type) ? commonType([other.type, BIGINT]) : undefined;
  return type && [cast(text, type), cast(other, type)];
}

function numbers(a: Expr, b: Expr): Expr[] {
  if (sameType(a.type, b.type)) return [a, b];
  if (isExact(a.type) && isExact(b.type)) {
    const right = exactly(b, a.type);
    if (right) return [a, right];
    const left = exactly(a, b.type);
    if (left) return [left, b];
  }
  const type = comparisonType(a.type, b.type);
  return [cast(a, type), cast(b, type)];
}

/** Flink compares decimals exactly, so this type may have more digits than a column can. */
function comparisonType(a: DataType, b: DataType): DataType {
  const common = commonType([a, b]) ?? a;
  if (common.kind !== 'DECIMAL') return common;
  const scale = Math.max(a.scale, b.scale);
  return dataType('DECIMAL', Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale);
}

/** A literal in another exact type, if it has the same value there. It spares the other side a CAST in every row. */
function exactly(expr: Expr, type: DataType): Expr | undefined {
  if (expr.kind !== 'literal' || expr.value === null) return undefined;
  const value = converter(expr.type, type)(expr.value);
  return value !== null && converter(type, expr.type)(value) === expr.value ? literal(value, type) : undefined;
}

function bindComparison(args: readonly Expr[], name: string, ordered: boolean): Expr | undefined {
  const sides = args.length === 2 ? comparable(at(args, 0), at(args, 1), ordered) : undefined;
  return sides && callOf(name, sides, BOOLEAN);
}

/** The casts that Flink writes for `=` and `<>` alone. They hide from its planner that two conditions test one column. */
function forEquality(side: Expr, other: Expr): Expr {
  const { type } = side;
  if (other.kind !== 'literal' || side.kind === 'literal') return side;
  if (type.timeAttribute === 'rowtime') return castCall('CAST', side, type);
  const widens = type.kind === 'DECIMAL' && isInteger(other.type) && wholeDigits(type) < wholeDigits(other.type);
  return widens ? cast(side, comparisonType(type, other.type)) : side;
}

function equality(equal: boolean): SqlFunction {
  return {
    takes: TAKES,
    bind: (args, { name }) =>
      bindComparison(
        args.map((arg, i) => forEquality(arg, args[1 - i] ?? arg)),
        name,
        false,
      ),
    compile: (call, args) =>
      nullOnNull(
        typeAt(call.args, 0).parts
          ? (a: Value, b: Value) => sameValue(a, b) === equal
          : (a: Value, b: Value) => (a === b) === equal,
        args,
      ),
  };
}

function ordering(holds: (a: number, b: number) => boolean): SqlFunction {
  return {
    takes: TAKES,
    bind: (args, { name }) => bindComparison(args, name, true),
    compile: (call, args) =>
      nullOnNull(
        call.args.some(({ type }) => isText(type) || (isTimestamp(type) && type.precision > 3))
          ? (a: Value, b: Value) => holds(compareValues(a, b), 0)
          : holds,
        args,
      ),
  };
}

function distinctness(distinct: boolean): SqlFunction {
  return {
    takes: TAKES,
    bind(args, { name }) {
      const sides = args.length === 2 ? comparable(at(args, 0), at(args, 1), false) : undefined;
      const marked = sides?.map(
        (side, i): Expr => (side.kind === 'call' && side !== args[i] ? { ...side, unwritten: true } : side),
      );
      return marked && callOf(name, marked, BOOLEAN, false);
    },
    compile(_, args) {
      const [left, right] = [at(args, 0), at(args, 1)];
      return (row, clock) => (valueKey(left(row, clock)) !== valueKey(right(row, clock))) === distinct;
    },
  };
}

function between({ call }: CallSite, value: Expr, low: Expr, high: Expr): Expr {
  return call('AND', call('>=', value, low), call('<=', value, high));
}

/** Unlike `=`, IN casts each number or text to the type of its left side, even where that loses digits. */
function inList({ call }: CallSite, value: Expr, ...items: Expr[]): Expr {
  const { type } = value;
  const differs = (other: DataType): boolean =>
    other.kind !== type.kind && (isNumeric(other) ? isNumeric(type) || isText(type) : isText(other) && isNumeric(type));
  const coerced = (item: Expr): Expr => (differs(item.type) ? cast(item, type) : item);
  const tests = items.map((item) => bindComparison([value, coerced(item)], '=', false) ?? call('=', value, item));
  return tests.length === 1 ? at(tests, 0) : call('OR', ...tests);
}

export const comparison: Family = {
  '=': equality(true),
  '<>': equality(false),
  '<': ordering((a, b) => a < b),
  '<=': ordering((a, b) => a <= b),
  '>': ordering((a, b) => a > b),
  '>=': ordering((a, b) => a >= b),
  'IS DISTINCT FROM': distinctness(true),
  'IS NOT DISTINCT FROM': distinctness(false),
  BETWEEN: spelledOut('value, value, value', between),
  'BETWEEN SYMMETRIC': spelledOut('value, value, value', (site, value, a, b) =>
    site.call('OR', between(site, value, a, b), between(site, value, b, a)),
  ),
  IN: spelledOut('value, value…', inList),
};
