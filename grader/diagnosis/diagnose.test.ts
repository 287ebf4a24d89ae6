import { expect, test } from 'vitest';
import { diagnose } from './diagnose.ts';
import { failureOf, trip, why } from './testing/taxis.ts';

const counts = {
  output: { mode: 'updating', columns: { area: 'STRING', n: 'BIGINT' } },
  batch: 'SELECT area, count(*) AS n FROM trips GROUP BY area',
  events: [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 4, '09:05', null)],
};
const sql = 'SELECT area, COUNT(promo) AS n FROM trips GROUP BY area';

test('a diagnosis is a finding that says it is one, and names its event', async () => {
  expect(await diagnose(await failureOf(counts, 'convergence', sql))).toMatchObject([
    { code: 'count-skips-nulls', diagnosis: true, event: 2 },
  ]);
});

test('a hidden scenario is never diagnosed', async () => {
  const failure = await failureOf(counts, 'convergence', sql);
  expect(await diagnose({ ...failure, scenario: { ...failure.scenario, origin: 'hidden' } })).toEqual([]);
});

test('a result with the wrong columns gets no guess', async () => {
  expect(await why(counts, 'convergence', sql.replace('AS n', 'AS total'))).toBeUndefined();
});

test('a trace with no plan gets no guess', async () => {
  const failure = await failureOf(counts, 'convergence', sql);
  const { plan, ...trace } = failure.trace;
  expect(await diagnose({ ...failure, trace })).toEqual([]);
});
