import { expect, test } from 'vitest';
import { submissionFrom } from '../course/submission.ts';
import { specWith } from '../course/testing/specs.ts';
import { gradeExercise } from './grade-exercise.ts';

const spec = specWith({
  tables: {
    carts: { columns: { shop: 'INT', items: 'ARRAY<ROW<sku STRING, qty INT>>', attrs: 'MAP<STRING, STRING>' } },
  },
  output: { mode: 'append', columns: { shop: 'INT', sku: 'STRING', qty: 'INT', os: 'STRING' } },
  batch: "SELECT shop, i.sku AS sku, i.qty AS qty, attrs['os'] AS os FROM (SELECT *, unnest(items) AS i FROM carts)",
  scenarios: [{ name: 'one', events: [{ table: 'carts', row: [1, [['ink', 2]], { os: 'x' }] }], kinds: ['+I'] }],
  generate: {},
});
const exercise = { id: 'carts', folder: 'exercises/carts', rubricFolder: 'rubrics/carts', spec };

const lines = (join, rest = '') =>
  `SELECT shop, sku, qty, attrs['os'] AS os FROM carts ${join} UNNEST(items) AS i (sku, qty) ${rest}`;

test.each([
  [lines('CROSS JOIN'), undefined],
  ["SELECT shop, items[1].sku AS sku, items[1].qty AS qty, attrs['os'] AS os FROM carts", 'generated'],
  [lines('LEFT JOIN', 'ON TRUE'), 'searched-edges'],
  [lines('CROSS JOIN', 'WHERE qty IS DISTINCT FROM 4711'), 'searched-constants'],
  [lines('CROSS JOIN').replace("attrs['os']", "LOWER(attrs['os'])"), 'searched-'],
])('%s is broken by %s', async (sql, scenario) => {
  const { checks } = await gradeExercise(exercise, submissionFrom('answer', sql), {});
  expect(checks.convergence.findings[0]?.scenario).toEqual(scenario && expect.stringContaining(scenario));
  expect(checks.convergence.status).toBe(scenario ? 'failed' : 'passed');
});
