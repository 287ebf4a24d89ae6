import { at } from './arrays.ts';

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
  | 'ARRAY'
  | 'MAP'
  | 'MULTISET'
  | 'ROW'
  /** The type of a bare NULL, until its context gives it another. */
  | 'NULL'
  /** A keyword passed to a function, such as HOUR in EXTRACT. Never a column's type. */
  | 'SYMBOL';

/** A Flink type. */
export interface DataType {
  readonly kind: TypeKind;
  /** Digits of a DECIMAL, length of a text or binary, fractional digits of a time. Otherwise 0. */
  readonly precision: number;
  readonly scale: number;
  readonly nullable: boolean;
  readonly timeAttribute?: 'rowtime' | 'proctime';
  /** What a nested type holds: an ARRAY's element, a MAP's key and value, a MULTISET's element and count, a ROW's fields. */
  readonly parts?: readonly Column[];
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

export function arrayOf(element: DataType): DataType {
  return nested('ARRAY', [{ name: 'element', type: element }]);
}

export function mapOf(key: DataType, value: DataType): DataType {
  return nested('MAP', [
    { name: 'key', type: key },
    { name: 'value', type: value },
  ]);
}

/** A map from each element to the number of times that it occurs. */
export function multisetOf(element: DataType): DataType {
  return { ...mapOf(element, notNull(INT)), kind: 'MULTISET' };
}

export function rowOf(fields: readonly Column[]): DataType {
  return nested('ROW', fields);
}

function nested(kind: TypeKind, parts: readonly Column[]): DataType {
  return { ...dataType(kind), parts: parts.map(({ name, type }) => ({ name, type: materialized(type) })) };
}

/** One of a nested type's `parts`. The first is an element or a key, and the second a map's value. */
export function partType({ parts = [] }: DataType, index: number = 0): DataType {
  return at(parts, index).type;
}

/** The type of the item at a position in an ARRAY or a ROW. */
export function itemType(type: DataType, index: number): DataType {
  return partType(type, type.kind === 'ROW' ? index : 0);
}

/** The same shape, with other types inside. */
export function withParts(type: DataType, change: (part: DataType, index: number) => DataType): DataType {
  const parts = type.parts?.map(({ name, type: part }, index) => ({ name, type: change(part, index) }));
  return parts ? { ...type, parts } : type;
}

/** Whether two nested types are of one kind, with parts that pass the test pair by pair. Names do not count. */
export function partsMatch(a: DataType, b: DataType, test: (a: DataType, b: DataType) => boolean): boolean {
  if (a.kind !== b.kind || !a.parts || a.parts.length !== b.parts?.length) return false;
  return a.parts.every(({ type }, index) => test(type, partType(b, index)));
}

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
  if (a.parts) return partsMatch(a, b, sameType) && a.parts.every(({ name }, i) => name === b.parts?.[i]?.name);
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

export function isNested(type: DataType): boolean {
  return type.parts !== undefined;
}

/** Whether its values are held as entries. */
export function isMapping({ kind }: DataType): boolean {
  return kind === 'MAP' || kind === 'MULTISET';
}

/** The type as Flink prints it, without NOT NULL. */
export function typeName(type: DataType): string {
  const { kind, precision, scale, parts = [] } = type;
  switch (kind) {
    case 'ARRAY':
    case 'MULTISET':
      return `${kind}<${typeName(partType(type))}>`;
    case 'MAP':
      return `MAP<${parts.map((part) => typeName(part.type)).join(', ')}>`;
    case 'ROW':
      return `ROW<${parts.map((part) => `\`${part.name.replaceAll('`', '``')}\` ${typeName(part.type)}`).join(', ')}>`;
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
