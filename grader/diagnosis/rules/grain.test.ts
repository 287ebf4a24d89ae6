import { expect, test } from 'vitest';
import { events, hourly, windowed } from '../testing/hourly.ts';
import { why } from '../testing/taxis.ts';

const totals = {
  output: { mode: 'updating', columns: { area: 'STRING', km: 'INT' } },
  batch: 'SELECT area, sum(km) AS km FROM trips GROUP BY area',
  events,
};

test('a window where the total runs for ever', async () => {
  expect(await why(totals, 'convergence', windowed('SUM(km) AS km'))).toMatch(
    /^window-for-running-total: A window of 1h.*\(docks, 11\)/,
  );
});

test('a window is not blamed where the batch model has one too', async () => {
  const sketch = { ...hourly, output: { ...hourly.output, mode: 'updating' } };
  expect(await why(sketch, 'convergence', windowed('window_start AS h, MAX(km) AS km'))).toBeUndefined();
});

test('OVER is blamed only where the batch model has none', async () => {
  const sql = 'SELECT area, MAX(km) OVER (PARTITION BY area ORDER BY started) AS km FROM trips';
  expect(await why(totals, 'convergence', sql)).toMatch(/^over-for-group-by: .*3 rows, where the batch model has 1/);
  expect(await why({ ...totals, batch: sql.replace('MAX', 'sum') }, 'convergence', sql)).toBeUndefined();
});

test('a further key is blamed only where it splits a row', async () => {
  expect(await why(totals, 'convergence', 'SELECT area, SUM(km) AS km FROM trips GROUP BY area, trip_id')).toMatch(
    /^grain-too-fine: .*trip_id.*\(docks, 11\) into 3/,
  );
  expect(await why(totals, 'convergence', 'SELECT area, MAX(km) AS km FROM trips GROUP BY area, promo')).toMatch(
    /^wrong-aggregate/,
  );
});

test('a further key splits a window too', async () => {
  const sql = windowed('window_start AS h, SUM(km) AS km');
  expect(await why(hourly, 'convergence', `${sql}, trip_id`)).toMatch(/^grain-too-fine: .*trip_id.* 7\) into 2/);
  expect(await why(hourly, 'convergence', `${sql.replace('SUM', 'MAX')}, promo`)).toMatch(/^wrong-aggregate/);
});

test('DISTINCT merges rows that belong there twice', async () => {
  const rows = { ...totals, batch: 'SELECT area, km FROM trips' };
  expect(await why(rows, 'convergence', 'SELECT DISTINCT area, km FROM trips')).toMatch(
    /^needless-distinct: \(docks, 4\) belongs/,
  );
  expect(await why(rows, 'convergence', 'SELECT DISTINCT area, trip_id AS km FROM trips')).toBeUndefined();
});

test('two levels of GROUP BY are blamed for their kinds only where the rows are right', async () => {
  const sketch = {
    ...totals,
    events: events.map((event, i) => ({ ...event, emits: i === 0 ? ['+I'] : ['-U', '+U'] })),
  };
  const sql =
    'SELECT area, SUM(part) AS km FROM (SELECT area, SUM(km) AS part FROM trips GROUP BY area, promo) GROUP BY area';
  expect(await why(sketch, 'changelog', sql)).toMatch(/^aggregate-of-an-aggregate/);
  expect(await why(sketch, 'changelog', sql.replace('SUM(km)', 'SUM(km + 1)'))).toBeUndefined();
});
