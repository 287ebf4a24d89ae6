import {
  type DuckDBAppender,
  DuckDBArrayValue,
  DuckDBBlobValue,
  DuckDBDateValue,
  DuckDBDecimalValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  DuckDBTimeValue,
  type DuckDBType,
  DuckDBTypeId,
  DuckDBUUIDValue,
  type DuckDBValue,
  quotedIdentifier,
} from '@duckdb/node-api';
import { at } from '../model/arrays.ts';
import { conform, conforms } from '../model/conform.ts';
import { fromNanos } from '../model/time.ts';
import {
  arrayOf,
  BIGINT,
  BOOLEAN,
  type Column,
  type DataType,
  DOUBLE,
  dataType,
  isMapping,
  isNumeric,
  isText,
  isTimestamp,
  itemType,
  partType,
  rowOf,
  STRING,
  TIMESTAMP,
  withParts,
} from '../model/types.ts';
import { type Entry, isList, mappingOf, type Row, type Value } from '../model/values.ts';

export function duckdbType(type: DataType): string {
  const { kind, precision, scale, parts = [] } = type;
  switch (kind) {
    case 'ARRAY':
      return `${duckdbType(partType(type))}[]`;
    case 'MAP':
    case 'MULTISET':
      return `MAP(${parts.map((part) => duckdbType(part.type)).join(', ')})`;
    case 'ROW':
      return `STRUCT(${parts.map((part) => `${quotedIdentifier(part.name)} ${duckdbType(part.type)}`).join(', ')})`;
    case 'DECIMAL':
      return `DECIMAL(${precision}, ${scale})`;
    case 'CHAR':
    case 'NULL':
      return 'VARCHAR';
    case 'BINARY':
    case 'VARBINARY':
      return 'BLOB';
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return precision > 6 ? 'TIMESTAMP_NS' : 'TIMESTAMP';
    case 'INTERVAL_DAY_TIME':
    case 'INTERVAL_YEAR_MONTH':
      return 'BIGINT';
    default:
      return kind;
  }
}

/** The column with no timestamp in it finer than DuckDB's usual one. */
export function inMicroseconds({ name, type }: Column): Column {
  const coarse = (part: DataType): DataType =>
    isTimestamp(part) ? { ...part, precision: Math.min(part.precision, 6) } : withParts(part, coarse);
  return { name, type: coarse(type) };
}

export function hasNanoseconds(value: Value, type: DataType): boolean {
  if (typeof value !== 'object' || value === null)
    return typeof value === 'bigint' && isTimestamp(type) && value % 1000n !== 0n;
  if (isList(value)) return value.some((item, index) => hasNanoseconds(item, itemType(type, index)));
  return hasNanoseconds(value.entries, arrayOf(rowOf(type.parts ?? [])));
}

/** DuckDB casts a number or a text to the column's own width. */
export function appendValue(appender: DuckDBAppender, value: Value, type: DataType, column: number): void {
  if (value === null) appender.appendNull();
  else if (typeof value === 'boolean') appender.appendBoolean(value);
  else if (typeof value === 'string' && isText(type)) appender.appendVarchar(value);
  else if (typeof value === 'number' && isNumeric(type)) appender.appendDouble(value);
  else if (typeof value === 'bigint' && type.kind === 'BIGINT') appender.appendBigInt(value);
  else {
    const converted = toDuckdb(value, type);
    if (converted instanceof DuckDBTimestampValue) appender.appendTimestamp(converted);
    else if (converted instanceof DuckDBDecimalValue) appender.appendDecimal(converted);
    else appender.appendValue(converted, appender.columnType(column));
  }
}

function toDuckdb(value: Value, type: DataType): DuckDBValue {
  const { kind, precision, scale, parts = [] } = type;
  if (value === null || typeof value === 'boolean') return value;
  if (typeof value === 'string') return isText(type) ? value : new DuckDBBlobValue(Buffer.from(value, 'latin1'));
  if (isList(value)) {
    const items = value.map((item, index) => toDuckdb(item, itemType(type, index)));
    if (kind === 'ARRAY') return new DuckDBListValue(items);
    return new DuckDBStructValue(Object.fromEntries(parts.map(({ name }, index) => [name, items[index] ?? null])));
  }
  if (typeof value === 'object') {
    const [keyType, valueType] = [partType(type, 0), partType(type, 1)];
    return new DuckDBMapValue(
      value.entries.map(([k, v]) => ({ key: toDuckdb(k, keyType), value: toDuckdb(v, valueType) })),
    );
  }
  if (kind === 'DECIMAL') return new DuckDBDecimalValue(BigInt(value), precision, scale);
  if (kind === 'DATE') return new DuckDBDateValue(Number(value));
  if (kind === 'TIME') return new DuckDBTimeValue(BigInt(value) * 1000n);
  if (!isTimestamp(type)) return kind.startsWith('INTERVAL') ? BigInt(value) : value;
  const nanos = typeof value === 'bigint' ? value : BigInt(value) * 1_000_000n;
  return precision > 6 ? new DuckDBTimestampNanosecondsValue(nanos) : new DuckDBTimestampValue(nanos / 1000n);
}

/** A value of DuckDB's, conformed to one of our types. Undefined where it is of another family. */
export function fromDuckdb(value: DuckDBValue, from: DuckDBType, to: DataType): Value | undefined {
  if (value === null) return null;
  if (to.parts) return nestedValue(value, from, to);
  const [own, type] = flatValue(value, from) ?? [];
  return own !== undefined && type && conforms(type, to) ? conform(own, type, to) : undefined;
}

/** A struct's fields count by position, as a ROW's do. */
function nestedValue(value: DuckDBValue, from: DuckDBType, to: DataType): Value | undefined {
  const row = (
    items: readonly DuckDBValue[],
    typeAt: (index: number) => DuckDBType,
    type: DataType,
  ): Row | undefined => {
    const values = items.map((item, index) => fromDuckdb(item, typeAt(index), itemType(type, index)));
    return values.every((item) => item !== undefined) ? values : undefined;
  };
  if (to.kind === 'ARRAY' && (value instanceof DuckDBListValue || value instanceof DuckDBArrayValue)) {
    return 'valueType' in from ? row(value.items, () => from.valueType, to) : undefined;
  }
  if (to.kind === 'ROW' && value instanceof DuckDBStructValue && from.typeId === DuckDBTypeId.STRUCT) {
    // Our reader keeps the fields by name, and those of `(a, b)` have none.
    if (from.entryNames.includes('')) throw new Error("It gives a struct without field names. Write {'name': value}.");
    const fields = from.entryNames.map((name) => value.entries[name] ?? null);
    return fields.length === to.parts?.length ? row(fields, (index) => at(from.entryTypes, index), to) : undefined;
  }
  if (!(isMapping(to) && value instanceof DuckDBMapValue && from.typeId === DuckDBTypeId.MAP)) return undefined;
  const [types, entryType] = [[from.keyType, from.valueType], rowOf(to.parts ?? [])];
  const entries = value.entries.map((entry) => row([entry.key, entry.value], (index) => at(types, index), entryType));
  return entries.includes(undefined) ? undefined : mappingOf(entries as Entry[]);
}

/** With the type that says how it is held. */
function flatValue(value: DuckDBValue, { typeId }: DuckDBType): [Value, DataType] | undefined {
  if (typeof value === 'boolean') return [value, BOOLEAN];
  if (typeof value === 'bigint') return [value, BIGINT];
  if (typeof value === 'number') return [value, typeId === DuckDBTypeId.FLOAT ? dataType('FLOAT') : DOUBLE];
  if (typeof value === 'string' || value instanceof DuckDBUUIDValue) return [String(value), STRING];
  if (value instanceof DuckDBDecimalValue) return [value.value, dataType('DECIMAL', value.width, value.scale)];
  if (value instanceof DuckDBBlobValue) return [Buffer.from(value.bytes).toString('latin1'), dataType('VARBINARY')];
  if (value instanceof DuckDBDateValue) return [value.days, dataType('DATE')];
  if (value instanceof DuckDBTimeValue) return [Number(value.micros / 1000n), dataType('TIME')];
  if (value instanceof DuckDBTimestampValue || value instanceof DuckDBTimestampTZValue) {
    return [fromNanos(value.micros * 1000n), TIMESTAMP];
  }
  if (value instanceof DuckDBTimestampNanosecondsValue) return [fromNanos(value.nanos), TIMESTAMP];
  if (value instanceof DuckDBTimestampMillisecondsValue) return [Number(value.millis), TIMESTAMP];
  if (value instanceof DuckDBTimestampSecondsValue) return [Number(value.seconds) * 1000, TIMESTAMP];
  return undefined;
}
