export type IntegerKind = 'TINYINT' | 'SMALLINT' | 'INT' | 'BIGINT';

export type TypeKind =
  | IntegerKind
  | 'DECIMAL'
  | 'FLOAT'
  | 'DOUBLE'
  | 'BOOLEAN'
  | 'CHAR'
  | 'VARCHAR'
  | 'BINARY'
  | 'VARBINARY'
  | 'DATE'
  | 'TIME'
  | 'TIMESTAMP'
  | 'TIMESTAMP_LTZ'
  | 'INTERVAL_DAY_TIME'
  | 'INTERVAL_YEAR_MONTH'
  /** The type of a bare NULL, until its context gives it another. */
  | 'NULL'
  /** A keyword passed to a function, such as HOUR in EXTRACT. Never a column's type. */
  | 'SYMBOL';

/** A Flink scalar type. */
export interface DataType {
  readonly kind: TypeKind;
  /** Digits of a DECIMAL, length of a text or binary, fractional digits of a time. Otherwise 0. */
  readonly precision: number;
  readonly scale: number;
  readonly nullable: boolean;
  readonly timeAttribute?: 'rowtime' | 'proctime';
}

export interface Column {
  readonly name: string;
  readonly type: DataType;
}

/** The length of STRING and BYTES. */
export const MAX_LENGTH = 2_147_483_647;

export function dataType(kind: TypeKind, precision: number = 0, scale: number = 0): DataType {
  return { kind, precision, scale, nullable: true };
}

export const BOOLEAN: DataType = dataType('BOOLEAN');
export const INT: DataType = dataType('INT');
export const BIGINT: DataType = dataType('BIGINT');
export const DOUBLE: DataType = dataType('DOUBLE');
export const STRING: DataType = dataType('VARCHAR', MAX_LENGTH);
export const TIMESTAMP: DataType = dataType('TIMESTAMP', 3);

export function withNullable(type: DataType, nullable: boolean): DataType {
  return type.nullable === nullable ? type : { ...type, nullable };
}

export function notNull(type: DataType): DataType {
  return withNullable(type, false);
}

/** The same type as a plain timestamp, no longer a time attribute. */
export function materialized(type: DataType): DataType {
  if (!type.timeAttribute) return type;
  return { kind: type.kind, precision: type.precision, scale: type.scale, nullable: type.nullable };
}

/** Whether two types hold the same values, NULL and time attributes aside. */
export function sameType(a: DataType, b: DataType): boolean {
  return a.kind === b.kind && a.precision === b.precision && a.scale === b.scale;
}

export function isInteger({ kind }: DataType): boolean {
  return kind === 'INT' || kind === 'BIGINT' || kind === 'SMALLINT' || kind === 'TINYINT';
}

export function isFloating({ kind }: DataType): boolean {
  return kind === 'DOUBLE' || kind === 'FLOAT';
}

export function isNumeric(type: DataType): boolean {
  return isInteger(type) || isFloating(type) || type.kind === 'DECIMAL';
}

export function isText({ kind }: DataType): boolean {
  return kind === 'VARCHAR' || kind === 'CHAR';
}

export function isTimestamp({ kind }: DataType): boolean {
  return kind === 'TIMESTAMP' || kind === 'TIMESTAMP_LTZ';
}

/** The type as Flink prints it, without NOT NULL. */
export function typeName({ kind, precision, scale }: DataType): string {
  switch (kind) {
    case 'DECIMAL':
      return `DECIMAL(${precision}, ${scale})`;
    case 'VARCHAR':
      return precision === MAX_LENGTH ? 'STRING' : `VARCHAR(${precision})`;
    case 'VARBINARY':
      return precision === MAX_LENGTH ? 'BYTES' : `VARBINARY(${precision})`;
    case 'CHAR':
    case 'BINARY':
    case 'TIME':
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return `${kind}(${precision})`;
    case 'INTERVAL_DAY_TIME':
      return 'INTERVAL SECOND(3)';
    case 'INTERVAL_YEAR_MONTH':
      return 'INTERVAL MONTH';
    default:
      return kind;
  }
}
