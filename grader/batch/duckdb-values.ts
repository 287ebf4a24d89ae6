import {
  type DuckDBAppender,
  DuckDBBlobValue,
  DuckDBDateValue,
  DuckDBDecimalValue,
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
} from '@duckdb/node-api';
import { BIGINT, BOOLEAN, type DataType, DOUBLE, dataType, STRING, TIMESTAMP } from '../model/types.ts';
import type { Value } from '../model/values.ts';

export function duckdbType({ kind, precision, scale }: DataType): string {
  switch (kind) {
    case 'DECIMAL':
      return `DECIMAL(${precision}, ${scale})`;
    case 'CHAR':
    case 'NULL':
      return 'VARCHAR';
    case 'BINARY':
    case 'VARBINARY':
      return 'BLOB';
    case 'TIMESTAMP_LTZ':
      return 'TIMESTAMP';
    case 'INTERVAL_DAY_TIME':
    case 'INTERVAL_YEAR_MONTH':
      return 'BIGINT';
    default:
      return kind;
  }
}

/** DuckDB casts a number or a text to the column's own width. */
export function appendValue(appender: DuckDBAppender, value: Value, { kind, precision, scale }: DataType): void {
  if (value === null) appender.appendNull();
  else if (typeof value === 'boolean') appender.appendBoolean(value);
  else if (kind === 'DECIMAL') appender.appendDecimal(new DuckDBDecimalValue(BigInt(value), precision, scale));
  else if (typeof value === 'bigint') appender.appendBigInt(value);
  else if (kind === 'BINARY' || kind === 'VARBINARY') appender.appendBlob(Buffer.from(String(value), 'latin1'));
  else if (typeof value === 'string') appender.appendVarchar(value);
  else if (kind === 'DATE') appender.appendDate(new DuckDBDateValue(value));
  else if (kind === 'TIME') appender.appendTime(new DuckDBTimeValue(BigInt(value) * 1000n));
  else if (kind.startsWith('TIMESTAMP')) appender.appendTimestamp(new DuckDBTimestampValue(BigInt(value) * 1000n));
  else appender.appendDouble(value);
}

/** A value of DuckDB's as one of ours, with the type that says how it is held. Undefined for a list, a struct and so on. */
export function fromDuckdb(value: DuckDBValue, { typeId }: DuckDBType): [Value, DataType] | undefined {
  if (value === null) return [null, dataType('NULL')];
  if (typeof value === 'boolean') return [value, BOOLEAN];
  if (typeof value === 'bigint') return [value, BIGINT];
  if (typeof value === 'number') return [value, typeId === DuckDBTypeId.FLOAT ? dataType('FLOAT') : DOUBLE];
  if (typeof value === 'string' || value instanceof DuckDBUUIDValue) return [String(value), STRING];
  if (value instanceof DuckDBDecimalValue) return [value.value, dataType('DECIMAL', value.width, value.scale)];
  if (value instanceof DuckDBBlobValue) return [Buffer.from(value.bytes).toString('latin1'), dataType('VARBINARY')];
  if (value instanceof DuckDBDateValue) return [value.days, dataType('DATE')];
  if (value instanceof DuckDBTimeValue) return [milliseconds(value.micros, 1000n), dataType('TIME')];
  if (value instanceof DuckDBTimestampValue || value instanceof DuckDBTimestampTZValue) {
    return [milliseconds(value.micros, 1000n), TIMESTAMP];
  }
  if (value instanceof DuckDBTimestampNanosecondsValue) return [milliseconds(value.nanos, 1_000_000n), TIMESTAMP];
  if (value instanceof DuckDBTimestampMillisecondsValue) return [Number(value.millis), TIMESTAMP];
  if (value instanceof DuckDBTimestampSecondsValue) return [Number(value.seconds) * 1000, TIMESTAMP];
  return undefined;
}

/** Rounds down, as Flink does on the way to TIMESTAMP(3). */
function milliseconds(ticks: bigint, perMillisecond: bigint): number {
  return Number(ticks / perMillisecond) - (ticks % perMillisecond < 0n ? 1 : 0);
}
