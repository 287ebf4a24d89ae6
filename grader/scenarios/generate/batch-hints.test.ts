import { expect, test } from 'vitest';
import { formatDuration } from '../../model/time.ts';
import { boundsIn, durationsIn, equates } from './batch-hints.ts';

test.each([
  ["t + INTERVAL 1 HOUR - interval '90 seconds' + INTERVAL (2) DAYS", ['1h', '90s', '2d']],
  ["date_trunc('week', t)", ['7d']],
  ["date_diff('minute', a.t, b.t) BETWEEN -5 AND 30", ['5min', '30min']],
  ["abs(datediff('second', a.t, b.t)) <= 10", ['10s']],
  ['t < now() + INTERVAL 1 YEAR', []],
])('the durations in %s', (batch, durations) => {
  expect(durationsIn(batch).map(formatDuration)).toEqual(durations);
});

test('the numbers that one column is compared with', () => {
  expect(boundsIn('o.amount BETWEEN 1 AND 9.5 OR -3 >= amount OR net_amount > 7', 'amount')).toEqual([
    '1',
    '9.5',
    '-3',
  ]);
});

test('the columns that a query joins on', () => {
  const batch = 'a JOIN b ON a.buyer = b.id JOIN c USING (day, store)';
  expect([equates(batch, 'id', 'buyer'), equates(batch, 'store', 'store')]).toEqual([true, true]);
  expect(equates(batch, 'id', 'id')).toBe(false);
});
