import { expect, test } from 'vitest';
import { changesOf, replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

const events = [row('payments', 1, 'x'), ...Array.from({ length: 40 }, (_, i) => row('orders', i, 'x', i))];

async function rowsOf(sql) {
  const { steps } = await replaySql({ tables, events, sql });
  return steps.flatMap(({ changes }) => changes.filter(({ kind }) => kind === '+I').map((change) => change.row));
}

test('every replay draws the same values', async () => {
  const run = async () => changesOf(await replaySql({ tables, events, sql: 'SELECT UUID(), RAND() FROM orders' }));
  expect(await run()).toEqual(await run());
});

test('each row, call and operator has a UUID of its own', async () => {
  const ids = (
    await rowsOf('SELECT UUID(), UUID() FROM (SELECT id FROM orders UNION ALL SELECT id FROM orders)')
  ).flat();
  expect(new Set(ids).size).toBe(160);
  for (const id of ids) expect(id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test.each([
  'SELECT r < 0.5 FROM d WHERE r < 0.5',
  'SELECT a = b FROM (SELECT r AS a, 2 * r / 2 AS b FROM d)',
  'SELECT r < 0.5 FROM d JOIN payments p ON d.k = p.k WHERE r < 0.5',
  'SELECT r < 0.5 FROM d WHERE EXISTS (SELECT * FROM payments p WHERE p.k = d.k AND p.id > 2 * d.r)',
  'SELECT r < 0.5 FROM d WHERE CAST(r + 1.5 AS INT) IN (SELECT id FROM payments)',
  'SELECT r < 0.5 FROM (SELECT r FROM d UNION ALL SELECT r FROM d) WHERE r < 0.5',
  'SELECT MAX(r) = MIN(r + 0) FROM d GROUP BY id',
  'SELECT r < 0.5 FROM d GROUP BY r HAVING r < 0.5',
  'SELECT a = -b FROM (SELECT -r AS a, LAST_VALUE(r) OVER (ORDER BY t) AS b FROM d)',
  'SELECT r < 0.5 FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY r) AS n FROM d) WHERE n = 1 AND r < 0.5',
  "SELECT r < 0.5 FROM TABLE(TUMBLE(TABLE d, DESCRIPTOR(t), INTERVAL '1' MINUTE)) WHERE r < 0.5",
])('a random column has one value in a row: %s', async (select) => {
  const rows = await rowsOf(`WITH d AS (SELECT *, RAND() AS r FROM orders) ${select}`);
  expect([...new Set(rows.flat())]).toEqual([true]);
});
