import { expect, test } from 'vitest';
import { formatDuration } from '../model/time.ts';
import { inspectBatch } from './model.ts';

test.each([
  ["t + INTERVAL 1 HOUR - interval '90 seconds' + INTERVAL (2) DAYS", ['1h', '90s', '2d']],
  ["date_trunc('week', t)", ['7d']],
  ["date_diff('minute', a.t, b.t) BETWEEN -5 AND 30", ['5min', '30min']],
  ["abs(datediff('second', a.t, b.t)) <= 10", ['10s']],
  ['t < now() + INTERVAL 1 YEAR', []],
  ["'INTERVAL 1 HOUR' -- INTERVAL 2 HOUR", []],
])('the durations in %s', async (expression, durations) => {
  expect((await inspectBatch(`SELECT ${expression}`)).durations.map(formatDuration)).toEqual(durations);
});

test('the constants that columns are compared with', async () => {
  const model = await inspectBatch("SELECT o.amount BETWEEN 1 AND 9.5 OR -3 >= amount OR Kind NOT IN ('a', 'B')");
  expect(model.comparisons.map(({ column, constant }) => `${column} ${constant}`)).toEqual([
    'amount 1',
    'amount 9.5',
    'amount -3',
    'kind a',
    'kind B',
  ]);
});

test('the tables that it reads, and how it joins them', async () => {
  const model = await inspectBatch('FROM a JOIN "B" ON a.buyer = b.id LEFT OUTER JOIN c USING (day) -- JOIN d');
  expect([...model.tables]).toEqual(['a', 'b', 'c']);
  expect(model.equalities).toEqual([
    ['day', 'day'],
    ['buyer', 'id'],
  ]);
  expect(model.joins).toEqual([
    { type: 'left', table: 'c' },
    { type: 'inner', table: 'b' },
  ]);
});

test.each([
  ['SELECT k FROM t GROUP BY ALL', { groups: true, mergesRows: true, distinct: false }],
  ['SELECT count(DISTINCT k), count(1) FROM t', { distinct: true, functions: new Set(['count', 'count_star']) }],
  ['FROM t WHERE k IS DISTINCT FROM 1', { distinct: false, mergesRows: false, mindsNulls: true }],
  ['FROM t WHERE (k = 1) IS NOT TRUE', { mindsNulls: true }],
  ['SELECT ifnull(k, 0) FROM t', { mindsNulls: true }],
  ['FROM t UNION ALL FROM t', { mergesRows: false, mindsNulls: false }],
  ['FROM t EXCEPT ALL FROM t', { mergesRows: true }],
  [
    'SELECT row_number() OVER (PARTITION BY a, t.b) FROM t',
    { windows: [{ name: 'row_number', partition: ['a', 'b'] }] },
  ],
  ['FROM t ORDER BY k', { ordersResult: true }],
  ['FROM t ORDER BY k LIMIT 3', { ordersResult: false }],
  ['FROM (FROM t ORDER BY k)', { ordersResult: false }],
  ['SELEKT', { tables: new Set() }],
])('%s', async (sql, facts) => {
  expect(await inspectBatch(sql)).toMatchObject(facts);
});
