import { expect, test } from 'vitest';
import { trip, why } from '../testing/taxis.ts';

const events = [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 3, '09:05', null), trip(3, 'hill', 9, '09:06', 'free')];
const paid = {
  output: { mode: 'append', columns: { trip_id: 'INT' } },
  batch: "SELECT trip_id FROM trips WHERE promo IS DISTINCT FROM 'free'",
  events,
};
const counts = {
  output: { mode: 'updating', columns: { area: 'STRING', n: 'BIGINT' } },
  batch: 'SELECT area, count(*) AS n FROM trips GROUP BY area',
  events,
};
const counting = (aggregate: string) => `SELECT area, ${aggregate} AS n FROM trips GROUP BY area`;

test('a comparison drops the row with a NULL', async () => {
  expect(await why(paid, 'convergence', "SELECT trip_id FROM trips WHERE promo <> 'free'")).toMatch(
    /^comparison-drops-nulls: trips\(2, docks, 3, NULL/,
  );
});

test.each([
  "(promo IS NULL OR promo <> 'free') AND trip_id <> 2",
  "COALESCE(promo, 'x') <> 'free' AND trip_id = 1",
  'trip_id <> 2',
])('NULL is not blamed for a row lost to WHERE %s', async (condition) => {
  expect(`${await why(paid, 'convergence', `SELECT trip_id FROM trips WHERE ${condition}`)}`).not.toMatch(
    /^comparison-drops-nulls/,
  );
});

test('COUNT of a column is blamed only where that column was NULL', async () => {
  expect(await why(counts, 'convergence', counting('COUNT(promo)'))).toMatch(/^count-skips-nulls: .*trips\(2, /);
  expect(await why(counts, 'convergence', counting('COUNT(km) - 1'))).toBeUndefined();
});

test('DISTINCT in an aggregate is blamed only where the batch model has none', async () => {
  expect(await why(counts, 'convergence', counting('COUNT(DISTINCT km)'))).toMatch(/^distinct-aggregate: .*came to 1/);
  const sketch = { ...counts, batch: counting('count(DISTINCT trip_id)') };
  expect(await why(sketch, 'convergence', counting('COUNT(DISTINCT km)'))).toMatch(/^wrong-column/);
});
