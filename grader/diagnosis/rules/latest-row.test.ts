import { expect, test } from 'vitest';
import { trip, why } from '../testing/taxis.ts';

const ranked = (order: string, km = 'km') =>
  `SELECT area, trip_id, ${km} FROM trips QUALIFY ROW_NUMBER() OVER (PARTITION BY area ORDER BY ${order}) = 1`;
const latest = {
  output: { mode: 'updating', columns: { area: 'STRING', trip_id: 'INT', km: 'INT' } },
  batch: ranked('started DESC, trip_id DESC'),
  events: [
    trip(1, 'docks', 9, '09:00'),
    trip(2, 'docks', 4, '09:20'),
    trip(3, 'docks', 5, '09:20'),
    trip(4, 'docks', 6, '09:15'),
  ],
};
const grouped = (aggregate: string) =>
  `SELECT area, ${aggregate}(trip_id) AS trip_id, ${aggregate}(km) AS km FROM trips GROUP BY area`;

test.each([
  [ranked('started'), /^keeps-first-row: The query kept trips\(1, .* over trips\(3, /],
  [ranked('proc DESC'), /^arrival-order-for-event-time: The query kept trips\(4, .*processing time/],
  [ranked('trip_id DESC'), /^arrival-order-for-event-time: .*trip_id/],
  [ranked('CAST(started AS STRING) DESC'), /^plain-order-loses-ties: The query kept trips\(2, /],
  [ranked('started DESC, trip_id'), /^wrong-tie-breaker: The query kept trips\(2, .*trip_id ASC decides/],
  [ranked('started DESC').replace('BY area', 'BY area, km'), /^wrong-partition: .*each area and km on their own/],
  [grouped('LAST_VALUE'), /^arrival-order-for-event-time: LAST_VALUE took trips\(4, /],
  [grouped('MAX'), /^max-of-each-column: No input row says \(docks, 4, 9\)/],
  [
    `WITH t AS (SELECT area, trip_id, km, CAST(started AS TIMESTAMP(3)) AS started FROM trips)
     SELECT t.area, trip_id, km FROM t JOIN (SELECT area, MAX(started) AS latest FROM t GROUP BY area) m
     ON t.area = m.area AND t.started = m.latest`,
    /^join-to-max: trips\(2, .* and trips\(3, /,
  ],
])('%s', async (sql, diagnosis) => {
  expect(await why(latest, 'convergence', sql)).toMatch(diagnosis);
});

test.each([ranked('started DESC', 'km + 1 AS km'), ranked('km DESC')])('no known mistake fits %s', async (sql) => {
  expect(await why(latest, 'convergence', sql)).toBeUndefined();
});

test('where the batch model ranks by another column, event time is not held up as the answer', async () => {
  const longest = { ...latest, batch: ranked('-abs(km - 5) DESC') };
  expect(await why(longest, 'convergence', ranked('trip_id DESC'))).toBeUndefined();
});
