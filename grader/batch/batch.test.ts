import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { clicks, specWith } from '../course/testing/specs.ts';
import { UsageError } from '../model/errors.ts';
import { rowToJson } from '../model/format.ts';
import { batchAnswer } from './batch.ts';

vi.mock('./limits.ts', async (original) => ({ ...(await original()), MAX_BATCH_SECONDS: 3, MAX_BATCH_ROWS: 5000 }));

const at = (time) => `2024-03-01 ${time}:00.000`;

const RATES = {
  source: 'retract',
  columns: { k: 'STRING', v: 'INT', t: 'TIMESTAMP(3)', seen: 'AS PROCTIME()', twice: 'AS v * 2' },
  primaryKey: ['k'],
  watermark: { column: 't', delay: '5min' },
};

const CHANGES = [
  { table: 'rates', row: ['a', 1, at('09:00')] },
  { wait: '1h' },
  { table: 'rates', kind: '-U', row: ['a', 1, at('09:00')] },
  { table: 'rates', kind: '+U', row: ['a', 2, at('10:00')] },
  { table: 'rates', watermark: at('10:15') },
  { table: 'rates', row: ['b', 3, at('10:30')] },
  { table: 'rates', kind: '-D', row: ['a', 2, at('11:00')] },
];

async function answer(batch, columns, tables = { rates: RATES }, events = CHANGES) {
  const spec = specWith({ tables, batch, output: { mode: 'updating', columns }, scenarios: [{ name: 's', events }] });
  const rows = await batchAnswer(spec, spec.scenarios[0].events);
  return rows.map((row) => rowToJson(row, spec.output.columns));
}

test('a table is its folded state, with its computed columns', async () => {
  expect(await answer('SELECT seen, k, twice FROM rates', { k: 'STRING', twice: 'INT', seen: 'TIMESTAMP(3)' })).toEqual(
    [['b', 6, '2025-01-01 01:00:00.000']],
  );
});

test('its history has every change, and the watermark just before it', async () => {
  const columns = { _kind: 'STRING', _event: 'INT', _watermark: 'TIMESTAMP(3)', hour: 'INT' };
  expect(await answer('SELECT _kind, _event, _watermark, hour(_proctime) AS hour FROM rates_history', columns)).toEqual(
    [
      ['+I', 1, null, 0],
      ['-U', 3, at('08:55'), 1],
      ['+U', 4, at('08:55'), 1],
      ['+I', 6, at('10:15'), 1],
      ['-D', 7, at('10:25'), 1],
    ],
  );
});

test("a version ends at its key's next version or delete", async () => {
  const columns = { v: 'INT', _valid_from: 'TIMESTAMP(3)', _valid_to: 'TIMESTAMP(3)' };
  expect(await answer('SELECT v, _valid_from, _valid_to FROM rates_versions ORDER BY v', columns)).toEqual([
    [1, at('09:00'), at('10:00')],
    [2, at('10:00'), at('11:00')],
    [3, at('10:30'), null],
  ]);
});

test('every type comes back exactly', async () => {
  const values = {
    BOOLEAN: true,
    TINYINT: -128,
    INT: 2147483647,
    BIGINT: '9223372036854775807',
    'DECIMAL(38, 10)': '-1234567890123456789012345678.0123456789',
    'DECIMAL(2, 2)': '0.25',
    FLOAT: 0.1,
    DOUBLE: 1e-300,
    STRING: "'); DROP TABLE t; -- zoë",
    BYTES: 'abc',
    DATE: '1969-12-31',
    TIME: '09:30:05',
    'TIMESTAMP_LTZ(3)': '1969-12-31 23:59:59.999',
  };
  const columns = Object.fromEntries(Object.keys(values).map((type, index) => [`c "${index}"`, type]));
  const rows = [Object.values(values), Object.values(values).map(() => null)];
  const events = rows.map((row) => ({ table: 't', row }));
  expect(await answer('SELECT * FROM t', columns, { t: { columns } }, events)).toEqual(rows);
});

test('an answer is computed once, and inputs do not mix', async () => {
  const spec = specWith({ scenarios: [{ name: 's', events: clicks('x', 'x', 'x') }] });
  const { events } = spec.scenarios[0];
  const answers = await Promise.all([3, 0, 1, 3].map((length) => batchAnswer(spec, events.slice(0, length))));
  expect(answers).toEqual([[['x', 3n]], [], [['x', 1n]], [['x', 3n]]]);
  expect(answers[3]).toBe(answers[0]);
});

test.each([
  ['SELECT nope AS v FROM rates', 'Binder Error'],
  ['SELECT v AS w FROM rates', 'Its columns are (w), but `output.columns` has (v)'],
  ['SELECT k AS v FROM rates', 'Its `v` is VARCHAR, but `output.columns` says INT'],
  ['SELECT CAST(k AS INT) AS v FROM rates', 'Conversion Error'],
  ["SELECT CASE WHEN range < 4500 THEN 1 ELSE error('late') END AS v FROM range(4600)", 'late'],
  ['DELETE FROM rates', 'It must be one SELECT'],
  ['SET enable_external_access = true; SELECT 1 AS v', 'It must be one SELECT'],
  [`SELECT size AS v FROM read_text('${fileURLToPath(import.meta.url)}')`, 'disabled by configuration'],
  ['SELECT range AS v FROM range(1000000000)', 'more than 5000 rows'],
  ['SELECT SUM(range) AS v FROM range(1000000000000000)', 'more than 3 s'],
])("%s is the course's fault", async (batch, message) => {
  const error = await answer(batch, { v: 'INT' }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(/^spec.yaml:\d+:\d+: The `batch` query failed/);
  expect(error.message).toContain(message);
});
