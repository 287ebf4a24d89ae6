import { expect, test } from 'vitest';
import { review, trip, why } from '../testing/taxis.ts';

const events = [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 4, '09:20'), review(7, 1, 5, '09:30')];
const hourly = {
  output: { mode: 'append', columns: { h: 'TIMESTAMP(3)', km: 'INT' } },
  batch: "SELECT date_trunc('hour', started) AS h, sum(km) AS km FROM trips GROUP BY h",
  events,
};
const areas = { output: { mode: 'append', columns: { area: 'STRING' } }, batch: 'SELECT area FROM trips', events };
const hours = "TABLE(TUMBLE(TABLE trips, DESCRIPTOR(started), INTERVAL '1' HOUR))";

test('a truncated time is no window', async () => {
  const sql = 'SELECT FLOOR(started TO HOUR) AS h, SUM(km) AS km FROM trips GROUP BY FLOOR(started TO HOUR)';
  expect(await why(hourly, 'changelog', sql)).toMatch(
    /^group-by-without-window: The final result is right here.*FLOOR\(started TO HOUR\).*event 2 it emitted -U/,
  );
});

test('a wrong total is not called right', async () => {
  const sql = 'SELECT FLOOR(started TO HOUR) AS h, MAX(km) AS km FROM trips GROUP BY FLOOR(started TO HOUR)';
  expect(await why(hourly, 'changelog', sql)).toMatch(/^group-by-without-window: The query is updating/);
});

test('one bound of a window is no window', async () => {
  const sql = `SELECT window_start AS h, SUM(km) AS km FROM ${hours} GROUP BY window_start`;
  expect(await why(hourly, 'changelog', sql)).toMatch(/^one-window-bound: .*window_start alone/);
});

test('a TTL is no window', async () => {
  const sql = "SET 'table.exec.state.ttl' = '1h'; SELECT MIN(started) AS h, SUM(km) AS km FROM trips GROUP BY area";
  expect(await why(hourly, 'changelog', sql)).toMatch(/^ttl-is-not-a-reset: .*every 1h/);
});

test('DISTINCT is needless only where the batch model merges no rows', async () => {
  const sql = 'SELECT DISTINCT area FROM trips';
  expect(await why(areas, 'changelog', sql)).toMatch(/^needless-distinct/);
  expect(await why({ ...areas, batch: sql }, 'changelog', sql)).not.toMatch(/^needless/);
});

test('the first updating operator is blamed, not a later one', async () => {
  const sql = 'SELECT DISTINCT t.area, r.stars FROM trips t LEFT JOIN reviews r ON t.trip_id = r.trip_id';
  expect(await why(areas, 'changelog', sql)).toMatch(/^regular-join-revises: .*no partner/);
});

test('a latest-row query is blamed on its ranking', async () => {
  const sql = 'SELECT area FROM trips QUALIFY ROW_NUMBER() OVER (PARTITION BY area ORDER BY started DESC) = 1';
  expect(await why(areas, 'changelog', sql)).toMatch(/^rank-revises/);
});
