import { expect, test } from 'vitest';
import { review, trip, why } from '../testing/taxis.ts';

const select = 'SELECT t.trip_id, r.stars FROM trips t';
const praised = {
  output: { mode: 'updating', columns: { trip_id: 'INT', stars: 'INT' } },
  batch: `${select} LEFT JOIN reviews r ON t.trip_id = r.trip_id AND r.stars > 3`,
  events: [
    trip(1, 'docks', 3, '09:00'),
    trip(2, 'hill', 4, '09:01'),
    trip(3, 'hill', 4, '09:02'),
    review(7, 1, 5, '09:30'),
    review(8, 3, 1, '09:31'),
  ],
};
const on = 'ON t.trip_id = r.trip_id';

test.each([
  [`${select} JOIN reviews r ${on} AND r.stars > 3`, /^inner-for-left: trips\(2, .*no partner in reviews/],
  [`SELECT t.trip_id, stars FROM reviews r JOIN trips t ${on} AND stars > 3`, /^inner-for-left: trips\(2, /],
  [
    `SELECT t.trip_id, stars FROM reviews r LEFT JOIN trips t ${on}`,
    /^outer-join-on-the-wrong-side: .*rows of reviews/,
  ],
  [`${select} LEFT JOIN reviews r ${on} WHERE r.stars > 3`, /^where-undoes-outer-join: trips\(2, /],
  [
    `${select} LEFT JOIN reviews r ${on} WHERE r.stars > 3 OR r.stars IS NULL`,
    /^where-after-outer-join: .*\(3, NULL\)/,
  ],
])('%s', async (sql, diagnosis) => {
  expect(await why(praised, 'convergence', sql)).toMatch(diagnosis);
});

test('a WHERE on the preserved side does not undo the join', async () => {
  const sql = `${select} LEFT JOIN reviews r ${on} AND r.stars > 3 WHERE t.area = 'docks'`;
  expect(await why(praised, 'convergence', sql)).toMatch(/^needless-condition/);
});

test('where the batch model is an inner join, only a left join is blamed', async () => {
  const inner = { ...praised, batch: `${select} JOIN reviews r ${on}` };
  expect(await why(inner, 'convergence', `${select} LEFT JOIN reviews r ${on}`)).toMatch(/^left-for-inner: trips\(2, /);
  expect(await why(inner, 'convergence', `${select} JOIN reviews r ${on} AND r.stars > 3`)).toBeUndefined();
});
