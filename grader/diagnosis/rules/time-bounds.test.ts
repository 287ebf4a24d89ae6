import { expect, test } from 'vitest';
import { review, trip, why } from '../testing/taxis.ts';

const pairs = (condition: string) =>
  `SELECT t.trip_id, r.review_id FROM trips t JOIN reviews r ON t.trip_id = r.trip_id AND ${condition}`;
const within = (minutes: number) => `r.written BETWEEN t.started AND t.started + INTERVAL '${minutes}' MINUTE`;
const prompt = {
  output: { mode: 'append', columns: { trip_id: 'INT', review_id: 'INT' } },
  batch: pairs(within(20)),
  events: [trip(1, 'docks', 3, '09:00'), review(6, 1, 2, '09:05'), review(7, 1, 5, '09:20'), review(8, 1, 4, '09:25')],
};

test.each([
  [
    "r.written >= t.started AND r.written < t.started + INTERVAL '20' MINUTE",
    /^strict-bound: reviews\(7, .* 20min after/,
  ],
  [within(10), /^bounds-too-narrow: reviews\(7, /],
  [within(30), /^bounds-too-wide: reviews\(8, .* 25min after trips\(1, /],
  ['r.written >= t.started', /^one-time-bound: reviews\(8, /],
])('%s', async (condition, diagnosis) => {
  expect(await why(prompt, 'convergence', pairs(condition))).toMatch(diagnosis);
});

test('right bounds are not blamed for a pair that a filter lost', async () => {
  expect(await why(prompt, 'convergence', pairs(`${within(20)} AND r.stars < 5`))).toMatch(/^needless-condition/);
});

test('right bounds are not blamed for a pair that a filter should have dropped', async () => {
  const sketch = { ...prompt, batch: pairs(`${within(20)} AND r.stars < 5`) };
  expect(await why(sketch, 'convergence', pairs(within(20)))).toMatch(/^missing-condition/);
});
