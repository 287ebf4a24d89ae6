// The long streams: a query, and any number of events for it. No row is late, so each has one right answer.

import { readReplaySpec } from '../course/read-spec.ts';
import type { Task } from '../model/engine.ts';
import { Random } from '../model/random.ts';
import type { InputEvent } from '../model/table.ts';

const { tables } = readReplaySpec(`
version: 1
tables:
  orders:
    columns: { id: INT, product: STRING, quantity: INT, order_time: TIMESTAMP(3) }
    watermark: { column: order_time, delay: 5s }
  prices:
    source: upsert
    columns: { product: STRING, price: "DECIMAL(8, 2)", update_time: TIMESTAMP(3) }
    primaryKey: [product]
    watermark: { column: update_time, delay: 0s }
scenarios:
  - { name: none, events: [{ wait: 1s }] }
`);

export const QUERIES = {
  'GROUP BY': 'SELECT product, COUNT(*) AS n, SUM(quantity) AS sold FROM orders GROUP BY product',
  window: `SELECT product, window_end, COUNT(*) AS n, SUM(quantity) AS sold
    FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(order_time), INTERVAL '1' MINUTE))
    GROUP BY product, window_start, window_end`,
  'temporal join': `SELECT o.id, o.quantity * p.price AS total
    FROM orders AS o LEFT JOIN prices FOR SYSTEM_TIME AS OF o.order_time AS p ON o.product = p.product`,
  pattern: `SELECT * FROM orders MATCH_RECOGNIZE (
    PARTITION BY product ORDER BY order_time, id
    MEASURES few.id AS first_id, many.id AS next_id
    AFTER MATCH SKIP PAST LAST ROW
    PATTERN (few many) WITHIN INTERVAL '1' MINUTE
    DEFINE few AS few.quantity <= 3, many AS many.quantity > 2 * few.quantity)`,
  'Top-N': `SELECT product, id, quantity, place FROM (
    SELECT *, ROW_NUMBER() OVER (PARTITION BY product ORDER BY quantity DESC, id DESC) AS place FROM orders)
    WHERE place <= 3`,
} as const;

export type Workload = keyof typeof QUERIES;

/** What one engine made of a workload. */
export interface StreamResult {
  /** Of each run. */
  readonly seconds: readonly number[];
  /** Of the folded result. */
  readonly digest: string;
}

const PRODUCTS = Array.from({ length: 1000 }, (_, index) => `product-${index}`);
const START = Date.UTC(2024, 2, 1);
const MILLISECONDS_APART = 10;
const DISORDER_MILLISECONDS = 4000;
const EVENTS_PER_PRICE = 10;

export function taskOf(workload: Workload): Task {
  return { text: QUERIES[workload], file: 'submission.sql', tables };
}

export type RowEvent = Extract<InputEvent, { type: 'row' }>;

export function* eventsOf(workload: Workload, count: number): Generator<RowEvent> {
  const random = new Random(workload);
  for (let id = 0; id < count; id++) {
    const [product, time] = [random.pick(PRODUCTS), START + id * MILLISECONDS_APART];
    if (workload === 'temporal join' && id % EVENTS_PER_PRICE === 0) {
      yield { type: 'row', table: 'prices', kind: '+U', row: [product, BigInt(100 + random.below(9900)), time] };
    } else {
      const row = [id, product, 1 + random.below(9), time - random.below(DISORDER_MILLISECONDS)];
      yield { type: 'row', table: 'orders', kind: '+I', row };
    }
  }
}
