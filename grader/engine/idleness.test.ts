import { expect, test } from 'vitest';
import { changesOf, replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

const SETTING = "SET 'table.exec.source.idle-timeout' = '1 min';";
const wait = (seconds) => ({ wait: `${seconds}s` });
const counts = (payments = 'payments') => `WITH v AS (SELECT t FROM orders UNION ALL SELECT t FROM ${payments})
  SELECT COUNT(*) FROM TUMBLE(TABLE v, DESCRIPTOR(t), INTERVAL '10' SECOND) GROUP BY window_start, window_end`;
const emitted = async (sql, events) => changesOf(await replaySql({ tables, events, sql }));

const SILENT = [
  row('orders', 1, 'a', 1),
  wait(40),
  row('orders', 2, 'a', 15),
  wait(40),
  row('payments', 3, 'a', 5),
  row('orders', 4, 'a', 25),
];

test('a silent table holds every window open', async () => {
  expect(await emitted(counts(), SILENT)).toEqual(['end: +I 2', 'end: +I 1', 'end: +I 1']);
});

test.each([`${SETTING} ${counts()}`, counts("payments /*+ OPTIONS('scan.watermark.idle-timeout' = '1 min') */")])(
  'once it is idle they close, and its next row is late: %s',
  async (sql) => {
    expect(await emitted(sql, SILENT)).toEqual(['4: +I 1', '6: +I 1', 'end: +I 1']);
  },
);

test('once all are idle, the highest watermark counts', async () => {
  const events = [row('orders', 1, 'a', 1), row('orders', 2, 'a', 35), wait(30), row('payments', 3, 'a', 5), wait(90)];
  expect(await emitted(`${SETTING} ${counts()}`, events)).toEqual(['5: +I 2', 'end: +I 1']);
});

test('a join waits again for a table that comes back', async () => {
  const sql = `${SETTING} SELECT o.id FROM orders o LEFT JOIN payments p ON o.k = p.k AND p.t BETWEEN o.t AND o.t + INTERVAL '1' SECOND`;
  const events = [...SILENT, row('payments', 5, 'b', 47)].with(4, row('payments', 3, 'b', 5));
  expect(await emitted(sql, events)).toEqual(['4: +I 1', '7: +I 2', 'end: +I 4']);
});
