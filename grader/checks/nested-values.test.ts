// A nested value on its whole way: from a spec, through an engine and through DuckDB, to a finding.
import { expect, test } from 'vitest';
import { specWith } from '../course/testing/specs.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { flinkEngine } from '../flink/flink-engine.ts';
import { isFlinkInstalled } from '../flink/installation.ts';
import { checkAtEnd } from './convergence.ts';
import { showRow } from './show.ts';

const columns = {
  tags: 'ARRAY<STRING>',
  items: 'ARRAY<ROW<sku STRING, price DECIMAL(8, 2), added TIMESTAMP(6)>>',
  weights: 'MAP<STRING, DOUBLE>',
  seen: 'MULTISET<INT>',
  address: 'ROW<city STRING, zip INT>',
  t: 'TIMESTAMP(9)',
};
const ROWS = [
  [
    ['a', null],
    [['ink', '1.50', '2024-03-01 09:00:00.123456'], null],
    { b: 0.3, a: null },
    { 7: 2 },
    { city: 'Oslo' },
    '2024-03-01 09:00:00.123456789',
  ],
  [[], [], {}, {}, [null, 5], null],
  {},
];

function specOf(batch, output, rows = ROWS) {
  const events = rows.map((row) => ({ table: 'carts', row }));
  const scenarios = [{ name: 'carts', events, kinds: [] }];
  return specWith({ tables: { carts: { columns } }, output: { mode: 'updating', columns: output }, batch, scenarios });
}

async function findings(sql, batch, output, { engine = referenceEngine, rows = ROWS } = {}) {
  const spec = specOf(batch, output, rows);
  const { events } = spec.scenarios[0];
  const program = await engine.prepare({ text: sql, file: 'submission.sql', tables: spec.tables });
  return checkAtEnd(spec, events, await program.replay(events));
}

const ALL = 'SELECT * FROM carts';

test('every value comes back from DuckDB as it went in', async () => {
  expect(await findings(ALL, ALL, columns)).toEqual([]);
});

test.skipIf(!isFlinkInstalled())('and from Flink', async () => {
  expect(await findings(ALL, ALL, columns, { engine: flinkEngine })).toEqual([]);
});

test("a TIMESTAMP(9) may lie outside the years of DuckDB's nanoseconds", async () => {
  expect(await findings(ALL, ALL, columns, { rows: [{ t: '9999-12-31 00:00:00.000001' }] })).toEqual([]);
});

test.each([
  ['ARRAY_AGG(address.zip)', 'list(address.zip ORDER BY _event)', 'ARRAY<BIGINT>'],
  ['COLLECT(address.zip)', 'histogram(address.zip)', 'MULTISET<INT>'],
  ["ROW(COUNT(*), 'x')", "{'n': count(*), 's': 'x'}", 'ROW<a INT, b STRING>'],
  ["MAP['a', COUNT(*) * 0.1e0, 'b', 1e0]", "MAP {'b': 1, 'a': count(*) / 10}", 'MAP<STRING, DOUBLE>'],
])("%s equals DuckDB's %s", async (ours, theirs, type) => {
  const [sql, batch] = [`SELECT ${ours} AS v FROM carts`, `SELECT ${theirs} AS v FROM carts_history`];
  expect(await findings(sql, batch, { v: type })).toEqual([]);
});

test("an array's order counts, and the finding shows both", async () => {
  const [{ rows }] = await findings(
    'SELECT address, ARRAY_REVERSE(tags) AS tags FROM carts',
    'SELECT address, tags FROM carts',
    { address: columns.address, tags: columns.tags },
  );
  expect(rows.changed.map(({ expected, actual }) => [showRow(expected), showRow(actual)])).toEqual([
    ['([Oslo, NULL], [a, NULL])', '([Oslo, NULL], [NULL, a])'],
  ]);
});

test('an array of another family is a wrong column', async () => {
  const [{ message }] = await findings('SELECT ARRAY[1] AS tags FROM carts', ALL, { tags: columns.tags });
  expect(message).toContain('`tags` is ARRAY<INT>');
});

test.each([
  [{ tags: 'a' }, 'Write a list'],
  [{ items: [['ink', 'dear', null]] }, '`items[1].price`'],
  [{ address: { cty: 'Oslo' } }, 'city'],
  [{ address: ['Oslo'] }, 'each of its 2 fields'],
  [{ seen: { 7: 0 } }, 'at least 1'],
  [{ seen: { 7: 1, '07': 1 } }, 'one key twice'],
])('the row %j is refused with its fix', (row, advice) => {
  expect(() => specOf(ALL, columns, [row])).toThrow(advice);
});
