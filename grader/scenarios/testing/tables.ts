import { readSpec } from '../../course/read-spec.ts';

/** A spec around some tables. The generator reads `batch` only for hints, so it need not run. */
export function specAround(tables: string, rest = 'generate: {}', events = '', batch = 'SELECT 1 AS n') {
  return readSpec(`version: 1
title: A test
output: { mode: updating, columns: { n: INT } }
batch: "${batch}"
tables:${tables}
scenarios:
  - name: written
    events: [${events || '{ wait: 1s }'}]
${rest}
`);
}

export const ORDERS_AND_RATES = `
  orders:
    columns: { order_id: INT, currency: STRING, amount: "DECIMAL(10, 2)", placed: TIMESTAMP(3) }
    watermark: { column: placed, delay: 10min }
  rates:
    source: upsert
    columns: { currency: STRING, rate: DOUBLE, since: TIMESTAMP(3) }
    primaryKey: [currency]
    watermark: { column: since, delay: 0s }`;

export const WRITTEN_ORDERS = `
      { table: rates, row: [EUR, 1.1, "2024-03-01 09:00:00"] },
      { table: orders, row: [1, EUR, 250.00, "2024-03-01 09:30:00"] },
      { table: orders, row: [2, GBP, 5.00, "2024-03-01 09:40:00"] }`;

export const HISTORY_AND_LOOKUP = `
  orders:
    columns: { order_id: INT, product_id: BIGINT, placed: TIMESTAMP(3) }
    watermark: { column: placed, delay: 5s }
  products:
    source: lookup
    columns: { product_id: INT, price: INT }
    primaryKey: [product_id]
  history:
    source: retract
    columns: { product_id: INT, price: INT, since: TIMESTAMP(3) }
    primaryKey: [product_id]
    watermark: { column: since, delay: 1min }`;

export const MIRRORED = `generate:
  tables:
    products: { mirrors: history }
    history: { deletes: true }
    orders: { columns: { product_id: { references: history.product_id, misses: false } } }`;

export const EVERY_TYPE = `
  things:
    source: retract
    columns:
      { a: TINYINT, b: BIGINT, c: "DECIMAL(2, 2)", d: FLOAT, e: BOOLEAN, f: CHAR(2), g: VARCHAR(1), h: BYTES, i: DATE,
        j: TIME, k: TIMESTAMP(0), l: TIMESTAMP_LTZ(3) }
    watermark: { column: l, delay: 1h }`;

export const COMPUTED_TIME = `
  readings:
    columns: { sensor: STRING, seconds: BIGINT, at_time: "AS TO_TIMESTAMP_LTZ(seconds, 0)" }
    watermark: { column: at_time, delay: 30s }`;

export const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export const rowsOf = (events, table) => events.filter((event) => event.table === table && event.type === 'row');
