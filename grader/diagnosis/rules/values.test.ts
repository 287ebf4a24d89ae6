import { expect, test } from 'vitest';
import { trip, why } from '../testing/taxis.ts';

const query = (miles: string, promo = 'promo') => `SELECT trip_id, ${miles} AS miles, ${promo} AS promo FROM trips`;
const miles = {
  output: { mode: 'append', columns: { trip_id: 'INT', miles: 'DECIMAL(10, 3)', promo: 'STRING' } },
  batch: query('km * 0.621'),
  events: [trip(1, 'docks', 3, '09:00', null)],
};

test.each([
  [query('ROUND(km * 0.621, 1)'), /^rounded-value: .* rounds 1\.863 to 1\.9/],
  [query('CAST(km * 0.621 AS DECIMAL(10, 2))'), /^rounded-value: .* rounds 1\.863 to 1\.86/],
  [query('km * 0.621', "COALESCE(promo, 'none')"), /^default-for-null: .*made \(1, 1\.863, none\)/],
])('%s', async (sql, diagnosis) => {
  expect(await why(miles, 'convergence', sql)).toMatch(diagnosis);
});

test.each([query('ROUND(km * 1.609, 1)'), query('km * 0.62'), query('km * 0.621', 'area')])(
  'neither rounding nor a default explains %s',
  async (sql) => {
    expect(await why(miles, 'convergence', sql)).toBeUndefined();
  },
);
