import { expect, test } from 'vitest';
import { review, tariff, trip, why } from '../testing/taxis.ts';

const ttl = (duration: string) => `SET 'table.exec.state.ttl' = '${duration}';`;
const join = 'SELECT t.trip_id, r.review_id FROM trips t JOIN reviews r ON t.trip_id = r.trip_id';
const recent = {
  output: { mode: 'append', columns: { trip_id: 'INT', review_id: 'INT' } },
  batch: `SELECT t.trip_id, r.review_id FROM trips_history t JOIN reviews_history r ON t.trip_id = r.trip_id
    AND r._proctime < t._proctime + INTERVAL 2 HOUR`,
  events: [
    trip(1, 'docks', 3, '09:00'),
    { wait: '1h' },
    review(7, 1, 5, '09:10'),
    { wait: '2h' },
    review(8, 1, 4, '09:20'),
  ],
};

test.each([
  [join, /^no-ttl: reviews\(8, .* arrived 3h after trips\(1, /],
  [`SET 'parallelism.default' = '4'; ${join}`, /^settings-do-not-shrink-state: .*parallelism\.default/],
  [join.replace('SELECT', "SELECT /*+ STATE_TTL('r' = '2h') */"), /^ttl-on-one-side: .*trips has none/],
  [ttl('2h').replace('ttl', 'tll') + join, /^misspelt-ttl: .*Setting table\.exec\.state\.tll gives/],
  [`SET 'state.ttl' = '2h'; ${join}`, /^misspelt-ttl/],
  [`SET 'table.exec.sink.not-null-enforcer' = 'error'; ${join}`, /^no-ttl/],
  [ttl('1d') + join, /^ttl-too-long: .*TTL of 1d/],
  [ttl('150min') + join.replace('JOIN', 'LEFT JOIN'), /^outer-join-refreshes-ttl: reviews\(8, /],
  [ttl('30min') + join, /^ttl-evicts-needed-row: reviews\(7, .* arrived 1h after .*TTL of 30min/],
])('%s', async (sql, diagnosis) => {
  expect(await why(recent, 'convergence', sql)).toMatch(diagnosis);
});

test('a right TTL is not blamed for a pair that a filter lost', async () => {
  expect(await why(recent, 'convergence', `${ttl('2h') + join} WHERE r.stars < 5`)).toMatch(/^needless-condition/);
});

test.each(['tariffs', 'tariffs FOR SYSTEM_TIME AS OF t.started'])(
  'one TTL evicts the dimension too: %s',
  async (side) => {
    const query = (table: string) => `SELECT t.trip_id, p.price FROM trips t JOIN ${table} p ON t.area = p.area`;
    const priced = {
      output: { mode: 'updating', columns: { trip_id: 'INT', price: 'INT' } },
      batch: query('tariffs'),
      events: [tariff('docks', 2, '08:00'), { wait: '1d' }, trip(1, 'docks', 3, '09:00')],
    };
    expect(await why(priced, 'convergence', ttl('1h') + query(side))).toMatch(
      /^ttl-evicts-needed-row: .*A row of tariffs stays true/,
    );
  },
);

test('a TTL forgets the row that a ranking would take back', async () => {
  const latest = {
    output: { mode: 'updating', columns: { area: 'STRING', km: 'INT' } },
    batch: 'SELECT area, km FROM trips QUALIFY ROW_NUMBER() OVER (PARTITION BY area ORDER BY started DESC) = 1',
    events: [trip(1, 'docks', 3, '09:00'), { wait: '2h' }, trip(2, 'docks', 4, '11:00')],
  };
  expect(await why(latest, 'convergence', ttl('1h') + latest.batch)).toMatch(/^ttl-forgets-group: trips\(2, /);
});

test('a TTL forgets an idle group, and no other', async () => {
  const totals = {
    output: { mode: 'updating', columns: { area: 'STRING', km: 'INT' } },
    batch: 'SELECT area, sum(km) AS km FROM trips GROUP BY area',
    events: [trip(1, 'docks', 3, '09:00'), { wait: '2h' }, trip(2, 'docks', 4, '11:00')],
  };
  expect(await why(totals, 'convergence', ttl('1h') + totals.batch)).toMatch(/^ttl-forgets-group: trips\(2, /);
  expect(await why(totals, 'convergence', ttl('3h') + totals.batch.replace('sum', 'max'))).toMatch(/^wrong-aggregate/);
});
