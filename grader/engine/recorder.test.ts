import { expect, test } from 'vitest';
import { timeText } from '../checks/inside.ts';
import { recordedCases } from './testing/recorded-cases.ts';
import { changesOf, replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

const run = (sql, events, options = {}) => replaySql({ tables, events, sql }, options);
const windowed = (window) => `TABLE(${window.replace('(', '(TABLE orders, DESCRIPTOR(t), ')})`;
const TUMBLE = windowed("TUMBLE(INTERVAL '10' SECOND)");

/** What the operators hold after the last event. */
async function heldAfter(sql, events) {
  const { steps } = await run(sql, events, { inspect: true });
  return steps
    .at(-2)
    .operators.flatMap(({ entries, timers, waiting }) =>
      [
        ...entries.map(({ state, key, value }) => `${state}: ${key} -> ${value}`),
        ...timers.map(({ time, key }) => `timer: ${key} -> ${timeText(time)}`),
        ...waiting,
      ].map((line) => line.replaceAll('2024-03-01 ', '')),
    );
}

test('a row on its way to a window shows no NULL for the bounds that it has yet to get', async () => {
  const sql = `SELECT window_start, SUM(id) FROM ${TUMBLE} GROUP BY window_start, window_end`;
  const { steps } = await run(sql, [row('orders', 7, 'EUR', 3)], { inspect: true });
  const rows = steps[0].operators.flatMap(({ emitted }) => emitted.changes.map((change) => change.row));
  expect(rows[0]).not.toContain(null);
  expect(rows[1]).toEqual([7, expect.any(Number)]);
});

test('nor does a late row that came through a union', async () => {
  const sql = `WITH twice AS (SELECT id, t FROM orders UNION ALL SELECT id, t FROM orders)
    SELECT window_start, SUM(id) FROM ${TUMBLE.replace('orders', 'twice')} GROUP BY window_start, window_end`;
  const { steps } = await run(sql, [row('orders', 1, 'a', 40), row('orders', 2, 'a', 1)]);
  expect(steps[1].dropped[0].row).toEqual([2, expect.any(Number)]);
});

test('a temporal join says which table holds a row back', async () => {
  const sql = 'SELECT o.id, r.id FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.t r ON o.k = r.k';
  expect(await heldAfter(sql, [row('rates', 7, 'EUR', 0), row('orders', 1, 'EUR', 30)])).toMatchInlineSnapshot(`
    [
      "waiting rows of orders: EUR -> (1, EUR, 09:00:30)",
      "versions of rates: EUR -> (7, EUR, 09:00:00)",
      "timer: EUR -> 09:00:30.000",
      "(1, EUR, 09:00:30) waits for \`rates\` to reach 09:00:30",
    ]
  `);
});

test('a window shows its running values under a key of several columns', async () => {
  const sql = `SELECT k, id, COUNT(*) AS n FROM ${TUMBLE} GROUP BY k, id, window_start, window_end`;
  const events = [row('orders', 1, '2"a,', 1), row('orders', 1, '2"a,', 2), row('orders', -5, null, 3)];
  expect(await heldAfter(sql, events)).toMatchInlineSnapshot(`
    [
      "open windows: (2"a,, 1) -> window ending 09:00:10: COUNT=2",
      "open windows: (NULL, -5) -> window ending 09:00:10: COUNT=1",
      "timer: (2"a,, 1) -> 09:00:09.999",
      "timer: (NULL, -5) -> 09:00:09.999",
      "the window ending 09:00:10 of (2"a,, 1) waits for \`orders\` to reach 09:00:09.999",
      "the window ending 09:00:10 of (NULL, -5) waits for \`orders\` to reach 09:00:09.999",
    ]
  `);
});

test('long state is cut, with a count', async () => {
  const events = Array.from({ length: 60 }, (_, id) => row('orders', id, 'a'));
  const { steps } = await run('SELECT id, COUNT(*) FROM orders GROUP BY id', events, { inspect: true });
  const { entries, omittedEntries } = steps[59].operators.at(-1);
  expect([entries.length, omittedEntries]).toEqual([50, 10]);
});

test.each([
  `SELECT COUNT(*) FROM ${TUMBLE} GROUP BY window_start, window_end`,
  `SELECT COUNT(*) FROM ${windowed("HOP(INTERVAL '5' SECOND, INTERVAL '10' SECOND)")} GROUP BY window_start, window_end`,
  `SELECT COUNT(*) FROM ${windowed("SESSION(INTERVAL '5' SECOND)")} GROUP BY window_start, window_end`,
  `SELECT id FROM ${windowed("SESSION(INTERVAL '5' SECOND)")}`,
  "SELECT COUNT(*) FROM orders GROUP BY TUMBLE(t, INTERVAL '10' SECOND)",
  `SELECT id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY id) n FROM ${TUMBLE}) WHERE n <= 2`,
  'SELECT SUM(id) OVER (ORDER BY t) FROM orders',
  'SELECT id FROM orders ORDER BY t',
  "SELECT o.id FROM orders o JOIN payments p ON o.k = p.k AND p.t BETWEEN o.t AND o.t + INTERVAL '5' SECOND",
])('only the late row is marked, though state was not asked for: %s', async (sql) => {
  const events = [
    row('payments', 9, 'z', 40),
    row('orders', 1, 'a', 40),
    row('orders', 2, 'a', 1),
    row('orders', 3, 'a', 41),
  ];
  const { steps } = await run(sql, events);
  expect(steps.map(({ dropped }) => dropped?.length ?? 0)).toEqual([0, 0, 1, 0, 0]);
  expect(steps.some(({ operators }) => operators)).toBe(false);
});

test('a late row that still counts in an open window is not marked', async () => {
  const hop = windowed("HOP(INTERVAL '10' SECOND, INTERVAL '60' SECOND)");
  const { steps } = await run(`SELECT COUNT(*) FROM ${hop} GROUP BY window_start, window_end`, [
    row('orders', 1, 'a', 40),
    row('orders', 2, 'a', 1),
  ]);
  expect(steps.flatMap(({ dropped = [] }) => dropped)).toEqual([]);
});

test.each([
  'SELECT k, COUNT(*) FROM orders GROUP BY k',
  'SELECT o.id FROM orders o JOIN payments p ON o.k = p.k',
  'SELECT id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY t DESC) n FROM orders) WHERE n = 1',
  'SELECT id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY id) n FROM orders) WHERE n <= 2',
  'SELECT SUM(id) OVER (PARTITION BY k ORDER BY p) FROM orders',
])('an eviction is marked at the wait that brings it, once: %s', async (sql) => {
  const wait = { wait: '40min' };
  const { steps } = await run(`SET 'table.exec.state.ttl' = '1h'; ${sql}`, [
    row('orders', 1, 'a'),
    wait,
    row('orders', 2, 'b'),
    wait,
    wait,
    wait,
  ]);
  expect(steps.map(({ evicted = [] }) => evicted.map(({ key }) => key).join())).toEqual(['', '', '', 'a', 'b', '', '']);
});

test('on a third of the recorded queries, looking changes nothing, and an operator lists state whenever it counts some', async () => {
  const cases = recordedCases().filter(({ refused }, index) => index % 3 === 0 && !refused);
  expect(cases.length).toBeGreaterThan(200);
  for (const recorded of cases) {
    const measureStateAfter = recorded.events.map((_, index) => index + 1);
    const [plain, seen] = [await replaySql(recorded), await replaySql(recorded, { inspect: true, measureStateAfter })];
    expect(changesOf(seen), recorded.name).toEqual(changesOf(plain));
    const counted = seen.state.map(({ sizes }) => Object.values(sizes).some((size) => size > 0));
    const listed = seen.state.map(({ afterEvent }) =>
      seen.steps[afterEvent - 1].operators.some(({ entries, timers }) => entries.length + timers.length > 0),
    );
    expect(
      listed.map((any, index) => any || !counted[index]),
      recorded.name,
    ).not.toContain(false);
    const hidden = seen.steps
      .flatMap(({ operators }) => operators)
      .filter(({ id, entries }) => entries.length > 0 && !seen.plan.nodes.find((node) => node.id === id).state);
    expect(hidden, recorded.name).toEqual([]);
  }
});
