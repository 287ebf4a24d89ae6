import { InvalidSubmission, type Place, unsupported } from '../../model/errors.ts';
import {
  type DataType,
  isFloating,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  materialized,
  partsMatch,
  sameType,
  typeName,
  withNullable,
} from '../../model/types.ts';
import { isBinary, isDatetime, isExact, isInterval, isLossless, wholeDigits } from './common-type.ts';
import { type CallExpr, type Expr, literal } from './expr.ts';
import { converter } from './values/convert.ts';

export { commonType } from './common-type.ts';

/** A coercion that the caller knows to be allowed. It keeps the operand's nullability. */
export function cast(expr: Expr, type: DataType): Expr {
  if (sameType(expr.type, type)) return expr;
  if (expr.kind === 'literal') {
    if (expr.value === null) return literal(null, materialized(type));
    if (isLossless(expr.type, type)) return literal(converter(expr.type, type)(expr.value), materialized(type));
  }
  return castCall('CAST', expr, type);
}

/** A CAST or TRY_CAST that the student wrote. Its result is never a time attribute. */
export function explicitCast(expr: Expr, type: DataType, options: { try: boolean }, place?: Place): Expr {
  const from = expr.type;
  if (from.kind === 'NULL') return literal(null, type);
  if (!sameType(from, type) && isInterval(type)) {
    throw unsupported(`a CAST from ${typeName(from)} to ${typeName(type)}`, place);
  }
  if (!isCastable(from, type)) {
    const message = `Flink cannot CAST ${typeName(from)} to ${typeName(type)}. ${castAdvice(from, type)}`;
    throw new InvalidSubmission('invalid-cast', message, place);
  }
  if (options.try) return { ...castCall('TRY_CAST', expr, type), type: withNullable(type, true) };
  // The validator may take a call such as FLOOR for a time attribute too.
  const mayBeTime = from.timeAttribute || (isTimestamp(from) && expr.kind === 'call');
  return mayBeTime || expr.kind === 'column' ? castCall('CAST', expr, type) : cast(expr, type);
}

/** Whether a query's column may be written into a sink's column without a CAST. */
export function isAssignable(from: DataType, to: DataType): boolean {
  if (from.parts) return partsMatch(from, to, isAssignable);
  if (from.kind === to.kind || from.kind === 'NULL') return true;
  if (isInteger(to)) return isInteger(from) && wholeDigits(from) <= wholeDigits(to);
  if (to.kind === 'FLOAT') return isExact(from);
  if (isNumeric(to)) return isNumeric(from);
  if (isText(to)) return isText(from);
  if (to.kind === 'VARBINARY') return isBinary(from);
  return isTimestamp(to) ? isTimestamp(from) : isDatetime(to) && from.kind === 'TIMESTAMP';
}

export function castCall(name: string, operand: Expr, type: DataType): CallExpr {
  return { kind: 'call', name, args: [operand], type: withNullable(materialized(type), operand.type.nullable) };
}

function isCastable(from: DataType, to: DataType): boolean {
  if (from.parts || to.parts) return isText(to) || partsMatch(from, to, isCastable);
  if (from.kind === to.kind || isText(from) || isText(to)) return true;
  if (isNumeric(to)) return isNumeric(from) || from.kind === 'BOOLEAN';
  if (to.kind === 'BOOLEAN') return isExact(from) || isFloating(from);
  if (isBinary(to)) return isBinary(from);
  return isDatetime(from) && isDatetime(to) && (isTimestamp(from) || isTimestamp(to));
}

function castAdvice(from: DataType, to: DataType): string {
  if (isDatetime(from) && isNumeric(to)) return 'For the seconds since 1970, write UNIX_TIMESTAMP(CAST(x AS STRING)).';
  if (isNumeric(from) && isDatetime(to)) return 'For milliseconds since 1970, write TO_TIMESTAMP_LTZ(x, 3).';
  if (isText(from) && to.parts) return 'Read the text with SPLIT, STR_TO_MAP or JSON_QUERY.';
  return 'Compute the value with a function or a CASE.';
}
