import { expect, test } from 'vitest';
import { changesOf, replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

async function underTtl(query, events) {
  return changesOf(await replaySql({ tables, events, sql: `SET 'table.exec.state.ttl' = '1 h';\n${query}` }));
}

test('a group expires exactly one TTL after its last row', async () => {
  const x = row('orders', 1, 'x');
  const events = [x, { wait: '3599999ms' }, x, { wait: '1h' }, x];
  expect(await underTtl('SELECT k, COUNT(*) FROM orders GROUP BY k', events)).toEqual([
    '1: +I x,1',
    '3: -U x,1',
    '3: +U x,2',
    '5: +I x,1',
  ]);
});

test('each value of a DISTINCT aggregate expires on its own', async () => {
  const x = row('orders', 1, 'x');
  const changes = await underTtl('SELECT COUNT(DISTINCT k) FROM orders', [
    x,
    { wait: '40min' },
    x,
    { wait: '40min' },
    x,
  ]);
  expect(changes).toEqual(['1: +I 1', '3: -U 1', '3: +U 1', '5: -U 1', '5: +U 2']);
});

const paidTwice = [
  row('orders', 1, 'x'),
  { wait: '40min' },
  row('payments', 2, 'x'),
  { wait: '40min' },
  row('payments', 3, 'x'),
];

test('a match does not prolong a row of an inner join', async () => {
  const query = 'SELECT o.id, p.id FROM orders o JOIN payments p ON o.k = p.k';
  expect(await underTtl(query, paidTwice)).toEqual(['3: +I 1,2']);
});

test('a match prolongs the preserved side of an outer join', async () => {
  const query = 'SELECT o.id, p.id FROM orders o LEFT JOIN payments p ON o.k = p.k';
  expect(await underTtl(query, paidTwice)).toEqual(['1: +I 1,null', '3: -D 1,null', '3: +I 1,2', '5: +I 1,3']);
});

test.each([
  ['89min', ['end: +I 2,1']],
  ['90min', []],
])('a temporal join keeps an idle key for one and a half TTLs: %s', async (wait, expected) => {
  const query = 'SELECT o.id, r.id FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.t r ON o.k = r.k';
  expect(await underTtl(query, [row('rates', 1, 'x', 0), row('orders', 2, 'x', 5), { wait }])).toEqual(expected);
});

test('a processing-time window closes during a wait, and never at the end of input', async () => {
  const sql = `SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(p), INTERVAL '1' HOUR))
    GROUP BY window_start, window_end`;
  const x = row('orders', 1, 'x');
  const trace = await replaySql({ tables, sql, events: [x, { wait: '30min' }, x, { wait: '45min' }, x] });
  expect(changesOf(trace)).toEqual(['4: +I 2']);
});
