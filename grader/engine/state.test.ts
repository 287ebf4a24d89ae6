import { expect, test } from 'vitest';
import { replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

/** Every second, a row for each table. */
const stream = Array.from({ length: 120 }, (_, i) =>
  ['orders', 'payments', 'rates'].map((table) =>
    row(table, i, 'xyz'[i % 3], i, table === 'rates' && i > 2 ? '+U' : '+I'),
  ),
).flat();

async function sizesAfter(sql, events, ...measureStateAfter) {
  const { state } = await replaySql({ tables, events, sql }, { measureStateAfter });
  return state.map(({ sizes }) => sizes);
}

const sum = (sizes) => Object.values(sizes).reduce((a, b) => a + b, 0);
const window = (call) =>
  `TABLE(${call}, DESCRIPTOR(t), INTERVAL '2' SECOND${/HOP|CUM/.test(call) ? ", INTERVAL '6' SECOND" : ''}))`;
const ranked = (from, over) => `SELECT id FROM (SELECT *, ROW_NUMBER() OVER (${over}) AS n FROM ${from}) WHERE n <= 2`;

test('state is named by its operator, line and table', async () => {
  const sql = 'SELECT o.id\nFROM orders o\nJOIN payments p ON o.k = p.k';
  expect(await sizesAfter(sql, stream, 4)).toEqual([
    { 'regular join (line 3): rows of orders': 2, 'regular join (line 3): rows of payments': 1 },
  ]);
});

test('expired entries do not count', async () => {
  const sql = "SET 'table.exec.state.ttl' = '1 h';\nSELECT o.id FROM orders o JOIN payments p ON o.k = p.k";
  const events = [row('orders', 1, 'x'), { wait: '30min' }, row('orders', 2, 'x'), { wait: '30min' }];
  expect((await sizesAfter(sql, events, 3, 4)).map(sum)).toEqual([2, 1]);
});

test.each([
  'SELECT k, COUNT(*) FROM orders GROUP BY k',
  "SELECT o.id FROM orders o LEFT JOIN payments p ON o.id = p.id AND p.t BETWEEN o.t AND o.t + INTERVAL '5' SECOND",
  'SELECT o.id FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.t r ON o.k = r.k',
  ...['TUMBLE(TABLE orders', 'HOP(TABLE orders', 'CUMULATE(TABLE orders', 'SESSION(TABLE orders PARTITION BY id'].map(
    (call) => `SELECT id, COUNT(*) FROM ${window(call)} GROUP BY id, window_start, window_end`,
  ),
  "SELECT id, COUNT(*) FROM orders GROUP BY id, HOP(t, INTERVAL '4' SECOND, INTERVAL '6' SECOND)",
  ranked(window('TUMBLE(TABLE orders'), 'PARTITION BY window_start, window_end ORDER BY id'),
  ranked('orders', 'PARTITION BY k ORDER BY id DESC'),
  "SELECT COUNT(*) OVER (PARTITION BY id ORDER BY t RANGE INTERVAL '4' SECOND PRECEDING) FROM orders",
  'SELECT COUNT(*) OVER (PARTITION BY k ORDER BY t ROWS 3 PRECEDING) FROM orders',
])('state stays level: %s', async (sql) => {
  const [early, late] = (await sizesAfter(sql, stream, 180, 360)).map(sum);
  expect(early).toBeGreaterThan(0);
  expect(late).toBe(early);
});

test.each([
  'SELECT COUNT(DISTINCT id) FROM orders',
  'SELECT o.id FROM orders o JOIN payments p ON o.id = p.id',
  ranked('(SELECT id, SUM(id) AS s FROM orders GROUP BY id)', 'ORDER BY s'),
])('state grows: %s', async (sql) => {
  const [early, late] = (await sizesAfter(sql, stream, 180, 360)).map(sum);
  expect(late).toBeGreaterThanOrEqual(early + 60);
});
