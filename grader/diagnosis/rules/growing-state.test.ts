import { expect, test } from 'vitest';
import { review, TABLES, trip, why } from '../testing/taxis.ts';

const pairs = (condition: string) =>
  `SELECT t.trip_id, r.review_id FROM trips t JOIN reviews r ON t.trip_id = r.trip_id AND ${condition}`;
const within = (minutes: number) => `r.written BETWEEN t.started AND t.started + INTERVAL '${minutes}' MINUTE`;
const prompt = {
  tables: { trips: TABLES.trips, reviews: TABLES.reviews },
  output: { mode: 'append', columns: { trip_id: 'INT', review_id: 'INT' } },
  batch: pairs(within(20)),
  events: [trip(1, 'docks', 3, '09:00'), review(7, 1, 5, '09:20')],
  state: { clock: 'frozen' },
};
const hidden = pairs('TIMESTAMPDIFF(MINUTE, t.started, r.written) BETWEEN 0 AND 20');

test.each([
  [hidden, /^join-without-time-bounds: Flink finds no time bound in TIMESTAMPDIFF/],
  [`SET 'table.exec.state.ttl' = '1h'; ${hidden}`, /^ttl-is-not-a-time-bound: .*TTL of 1h/],
  [
    pairs('r.written >= t.started AND TIMESTAMPDIFF(MINUTE, t.started, r.written) <= 20'),
    /^join-without-time-bounds: Flink finds no time bound in TIMESTAMPDIFF/,
  ],
  [pairs(`${within(20)} AND r.written < t.started + INTERVAL '1' DAY`), /^too-many-time-bounds: .* 3 conditions/],
  [
    pairs('r.written BETWEEN t.started AND t.due').replace(
      'trips t',
      "(SELECT *, started + INTERVAL '20' MINUTE AS due FROM trips) t",
    ),
    /^join-without-time-bounds: .*computed before the join/,
  ],
  [pairs('r.written >= t.started'), /^one-time-bound/],
  [pairs('r.stars > 0'), /^regular-join-keeps-every-row/],
  ['SELECT MAX(trip_id) AS trip_id FROM trips GROUP BY FLOOR(started TO HOUR)', /^groups-never-close/],
])('%s', async (sql, diagnosis) => {
  expect(await why(prompt, 'state', sql)).toMatch(diagnosis);
});

test('bounded state with wrong rows is not called growth', async () => {
  expect(await why(prompt, 'state', pairs(within(10)))).toBeUndefined();
});
