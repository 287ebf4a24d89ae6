import {
  type DataType,
  DOUBLE,
  dataType,
  isFloating,
  isInteger,
  isNumeric,
  isText,
  isTimestamp,
  materialized,
  partsMatch,
  partType,
  sameType,
  type TypeKind,
  withNullable,
  withParts,
} from '../../model/types.ts';

export const MAX_DIGITS = 38;

const INTEGER_DIGITS: Partial<Record<TypeKind, number>> = { TINYINT: 3, SMALLINT: 5, INT: 10, BIGINT: 19 };

export function isExact(type: DataType): boolean {
  return isInteger(type) || type.kind === 'DECIMAL';
}

export function isBinary({ kind }: DataType): boolean {
  return kind === 'BINARY' || kind === 'VARBINARY';
}

export function isInterval({ kind }: DataType): boolean {
  return kind === 'INTERVAL_DAY_TIME' || kind === 'INTERVAL_YEAR_MONTH';
}

export function isDatetime(type: DataType): boolean {
  return isTimestamp(type) || type.kind === 'DATE' || type.kind === 'TIME';
}

/** The DECIMAL that holds every value of an exact type. */
export function asDecimal(type: DataType): DataType {
  return dataType('DECIMAL', INTEGER_DIGITS[type.kind] ?? type.precision, type.scale);
}

/** The digits before the point, in an exact type. */
export function wholeDigits(type: DataType): number {
  return asDecimal(type).precision - type.scale;
}

/** The narrowest type that holds them all, as for UNION, VALUES and CASE. It is never a time attribute. */
export function commonType(types: readonly DataType[]): DataType | undefined {
  const [first = dataType('NULL'), ...rest] = types.filter(({ kind }) => kind !== 'NULL');
  const common = rest.reduce<DataType | undefined>((a, b) => a && widerOf(a, b), first);
  const nullable = types.some((type) => type.nullable);
  return common && withNullable(materialized(common), nullable);
}

function widerOf(a: DataType, b: DataType): DataType | undefined {
  if (a.parts) {
    const fits = partsMatch(a, b, (x, y) => commonType([x, y]) !== undefined);
    return fits ? withParts(a, (part, index) => commonType([part, partType(b, index)]) ?? part) : undefined;
  }
  if (sameType(a, b)) return a;
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b);
  const precision = Math.max(a.precision, b.precision);
  if (isText(a) && isText(b)) return dataType('VARCHAR', precision);
  if (isBinary(a) && isBinary(b)) return dataType('VARBINARY', precision);
  if (isTimestamp(a) && isTimestamp(b)) return b.precision > a.precision ? b : a;
  return a.kind === b.kind ? dataType(a.kind, precision) : undefined;
}

function widerNumber(a: DataType, b: DataType): DataType {
  if (isFloating(a) || isFloating(b)) {
    return [a, b].every((type) => type.kind === 'FLOAT' || isInteger(type)) ? dataType('FLOAT') : DOUBLE;
  }
  if (isInteger(a) && isInteger(b)) return wholeDigits(a) > wholeDigits(b) ? a : b;
  const whole = Math.max(wholeDigits(a), wholeDigits(b));
  const scale = Math.min(Math.max(a.scale, b.scale), MAX_DIGITS - whole);
  return dataType('DECIMAL', whole + scale, scale);
}

/** Whether a CAST keeps every value, and keeps different values apart. */
export function isLossless(from: DataType, to: DataType): boolean {
  if (from.parts) return partsMatch(from, to, isLossless);
  if (isExact(from) && isExact(to)) {
    const spare = wholeDigits(to) - wholeDigits(from);
    return to.scale >= from.scale && (from.kind === 'DECIMAL' && isInteger(to) ? spare > 0 : spare >= 0);
  }
  if (isText(from)) return to.kind === 'VARCHAR' && to.precision >= from.precision;
  return from.kind === to.kind && to.precision >= from.precision;
}
