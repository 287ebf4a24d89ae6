/**
 * A value means nothing without its column's type:
 *
 * | type | held as |
 * | --- | --- |
 * | TINYINT, SMALLINT, INT, FLOAT, DOUBLE | number |
 * | BIGINT | bigint |
 * | DECIMAL | bigint, unscaled: 1.10 in DECIMAL(4, 2) is 110n |
 * | CHAR, VARCHAR | string |
 * | BINARY, VARBINARY | string, one character for each byte |
 * | DATE | number of days since 1970 |
 * | TIME, TIMESTAMP, TIMESTAMP_LTZ | number of milliseconds since midnight, or since 1970 in UTC |
 * | intervals | number of milliseconds, or of months |
 */
export type Value = null | boolean | number | bigint | string;

export type Row = readonly Value[];

/** Equal for two rows of the same column types exactly when all their values are, NULL matching NULL. */
export function rowKey(row: Row): string {
  let key = '';
  for (const value of row) key += typeof value === 'string' ? `${value.length}"${value}` : `${value},`;
  return key;
}

export function sameRow(a: Row, b: Row): boolean {
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i] && !Object.is(a[i], b[i])) return false;
  }
  return a.length === b.length;
}

export function pick(row: Row, columns: readonly number[]): Row {
  return columns.map((column) => row[column] ?? null);
}
