// Mistakes that people report in public, each on an exercise of an instructor's own.
import { expect, test } from 'vitest';
import { UPSERT_KAFKA } from '../sql/testing/connectors.ts';
import { review, TABLES, tariff, trip, why } from './testing/taxis.ts';

const within = "r.trip_id = t.trip_id AND r.written BETWEEN t.started AND t.started + INTERVAL '20' MINUTE";
const reviewed = {
  output: { mode: 'append', columns: { trip_id: 'INT' } },
  batch: `SELECT t.trip_id FROM trips t JOIN reviews r ON ${within}`,
  events: [trip(1, 'docks', 3, '09:25'), review(7, 1, 5, '09:35'), trip(2, 'hill', 3, '09:40')],
  state: {},
};

test.each([
  [`EXISTS (SELECT 1 FROM reviews r WHERE ${within})`, 'a semi join'],
  [`NOT EXISTS (SELECT 1 FROM reviews r WHERE ${within})`, 'an anti join'],
])('%s is not told that a bound is missing', async (condition, join) => {
  const found = await why(reviewed, 'state', `SELECT trip_id FROM trips t WHERE ${condition}`);
  expect(found).toMatch(new RegExp(`^subquery-is-no-interval-join: .* becomes ${join}`));
});

test.each([
  [`trips t JOIN reviews r ON ${within.replace('+', '-')}`, /^bounds-reversed/],
  [
    `TUMBLE(TABLE trips, DESCRIPTOR(started), INTERVAL '30' MINUTE) t
    JOIN TUMBLE(TABLE reviews, DESCRIPTOR(written), INTERVAL '30' MINUTE) r
    ON r.trip_id = t.trip_id AND r.window_start = t.window_start AND r.window_end = t.window_end`,
    /^window-join-for-interval/,
  ],
  [
    `trips t JOIN reviews r ON ${within.replace('r.trip_id = t.trip_id AND r.written BETWEEN t.started', "r.written BETWEEN t.started - INTERVAL '20' MINUTE")}`,
    /^join-without-key/,
  ],
])('FROM %s', async (from, expected) => {
  expect(await why(reviewed, 'convergence', `SELECT t.trip_id FROM ${from}`)).toMatch(expected);
});

const priced = (events) => ({
  output: { mode: 'append', columns: { trip_id: 'INT', price: 'INT' } },
  batch: `SELECT trip_id, price FROM trips t LEFT JOIN tariffs_versions v
    ON v.area = t.area AND started >= _valid_from AND (_valid_to IS NULL OR started < _valid_to)`,
  events,
});
const asOf = (table) =>
  `SELECT trip_id, price FROM trips t LEFT JOIN ${table} FOR SYSTEM_TIME AS OF t.started v ON v.area = t.area`;

test('a version that arrives behind its watermark', async () => {
  const events = [
    tariff('hill', 2, '11:00'),
    trip(1, 'docks', 3, '09:30'),
    trip(2, 'hill', 3, '11:30'),
    tariff('docks', 5, '09:00'),
  ];
  expect(await why(priced(events), 'convergence', asOf('tariffs'))).toMatch(
    /^version-arrives-late: trips\(1, .* tariffs\(docks, 5/,
  );
});

test('a temporal join to a GROUP BY', async () => {
  const events = [tariff('docks', 5, '09:00'), trip(1, 'docks', 3, '09:30'), tariff('docks', 6, '10:00', '+U')];
  const view =
    'CREATE VIEW latest AS SELECT area, LAST_VALUE(price) AS price, MAX(since) AS since FROM tariffs GROUP BY area;';
  expect(await why(priced(events), 'convergence', view + asOf('latest'))).toMatch(/^aggregate-has-no-versions/);
});

test('a row that a window drops as late', async () => {
  const sketch = {
    output: { mode: 'append', columns: { km: 'INT' } },
    batch: "SELECT sum(km) AS km FROM trips GROUP BY date_trunc('hour', started)",
    events: [trip(1, 'docks', 3, '09:30'), trip(2, 'docks', 4, '11:00'), trip(3, 'docks', 5, '09:40')],
  };
  const sql = "SELECT SUM(km) AS km FROM trips GROUP BY TUMBLE(started, INTERVAL '1' HOUR)";
  expect(await why(sketch, 'convergence', sql)).toMatch(/^late-row-dropped: .*trips\(3, /);
});

test('the wall clock in a row that is taken back', async () => {
  const row = ['docks', '2025-01-01 00:00:00'];
  const sketch = {
    tables: { closures: { source: 'retract', columns: { area: 'STRING', since: 'TIMESTAMP(3)' } } },
    output: { mode: 'updating', columns: { area: 'STRING', since: 'TIMESTAMP(3)' } },
    batch: 'SELECT * FROM closures',
    events: [{ table: 'closures', row }, { wait: '5s' }, { table: 'closures', kind: '-D', row }],
  };
  const sql = 'SELECT area, CAST(CURRENT_TIMESTAMP AS TIMESTAMP(3)) AS since FROM closures';
  expect(await why(sketch, 'convergence', sql)).toMatch(/^clock-in-an-updating-row: CURRENT_TIMESTAMP/);
});

test('INSERT INTO goes by position', async () => {
  const sketch = {
    tables: { trips: TABLES.trips },
    output: {
      mode: 'append',
      columns: { trip_id: 'INT', area: 'STRING', promo: 'STRING' },
      sink: { connector: 'upsert-kafka', primaryKey: ['trip_id'] },
    },
    batch: 'SELECT trip_id, area, promo FROM trips',
    events: [trip(1, 'docks', 3, '09:30')],
  };
  const sql = `CREATE TABLE board (trip_id INT PRIMARY KEY NOT ENFORCED, area STRING, promo STRING) WITH (${UPSERT_KAFKA});
    INSERT INTO board SELECT trip_id, promo, area FROM trips`;
  expect(await why(sketch, 'convergence', sql)).toMatch(/^insert-by-position: promo lands in the column area/);
});

test.each([
  ["SELECT %s; SET 'table.exec.state.ttl' = '1 h'", /^set-after-the-query/],
  ["SELECT /* STATE_TTL('t' = '1h', 'r' = '1h') */ %s", /^hint-is-a-comment/],
])('a TTL that never applies: %s', async (script, expected) => {
  const sketch = {
    output: { mode: 'append', columns: { trip_id: 'INT' } },
    batch: `SELECT t.trip_id FROM trips_history t JOIN reviews_history r
      ON r.trip_id = t.trip_id AND r._proctime < t._proctime + INTERVAL 1 HOUR`,
    events: [trip(1, 'docks', 3, '09:00'), { wait: '2h' }, review(7, 1, 5, '11:00')],
  };
  const sql = script.replace('%s', 't.trip_id FROM trips t JOIN reviews r ON r.trip_id = t.trip_id');
  expect(await why(sketch, 'convergence', sql)).toMatch(expected);
});

test.each([
  [
    'SELECT area, km FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY area ORDER BY started DESC) AS n FROM trips)',
    /^row-number-without-filter/,
  ],
  ['SELECT area, km FROM trips GROUP BY area, km', /^grain-too-fine: The query also groups by km/],
])('the latest row, by %s', async (sql, expected) => {
  const sketch = {
    output: { mode: 'updating', columns: { area: 'STRING', km: 'INT' } },
    batch: 'SELECT area, km FROM trips QUALIFY row_number() OVER (PARTITION BY area ORDER BY started DESC) = 1',
    events: [trip(1, 'docks', 3, '09:00'), trip(2, 'docks', 4, '09:30')],
  };
  expect(await why(sketch, 'convergence', sql)).toMatch(expected);
});
