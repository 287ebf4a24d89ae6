import { describe, expect, test } from 'vitest';
import { review, trip, why } from './testing/taxis.ts';

const events = [
  trip(1, 'port', 3, '09:05', null),
  trip(3, 'port', 10, '09:40'),
  trip(2, 'hill', 10, '09:35', 'SPRING'),
  trip(4, 'port', 4, '10:10', 'SPRING'),
  trip(5, 'hill', 21, '10:20'),
];

const asking = (columns, batch, mode = 'append') => ({ output: { mode, columns }, batch, events });
const cause = (sketch, sql) => why(sketch, 'convergence', sql);

describe('conditions', () => {
  const ids = (where) => asking({ trip_id: 'INT' }, `SELECT trip_id FROM trips WHERE ${where}`);

  test.each([
    ['km >= 10', 'km > 10', /^wrong-boundary: km > 10 is false where .* Your result lacks \(\d\)/],
    ['km > 5', 'km < 5', /^reversed-comparison/],
    ['km <= 10', 'km > 10', /^reversed-comparison/],
    ['km <= 10', 'km = 10', /^equality-for-range: km = 10 .* the smaller ones too/],
    ['km > 5', 'km > 15', /^wrong-constant: .* has 15 where the batch model has 5/],
    ["promo = 'SPRING'", "promo = 'spring'", /^wrong-constant: .* Letter case counts/],
    ['promo IS NULL', 'promo = NULL', /^compared-with-null/],
    ['km > 5', "km > 5 AND area = 'hill'", /^needless-condition: The condition area = 'hill' removes/],
    ['km > 5', "km > 5 AND started > NOW() - INTERVAL '1' DAY", /^filter-on-the-clock/],
    ["km < 15 AND area = 'hill'", "km < 15 OR area = 'hill'", /^or-for-and/],
    ["km > 15 OR area = 'port'", "km > 15 AND area = 'port'", /^and-for-or/],
    ["area = 'port' AND (km < 4 OR km > 9)", "area = 'port' AND km < 4 OR km > 9", /^and-binds-tighter/],
    [
      "started > TIMESTAMP '2024-05-06 09:00:00' + INTERVAL 1 HOUR",
      "started > TIMESTAMP '2024-05-06 09:00:00' + INTERVAL '1' MINUTE",
      /^wrong-interval: .* where the batch model has 1h/,
    ],
    ['km > 5', 'km > 5 LIMIT 1', /^needless-limit/],
    ["km > 5 AND area = 'hill'", 'km > 5', /^missing-condition: .* area/],
  ])('%s, answered by %s', async (wanted, written, expected) => {
    expect(await cause(ids(wanted), `SELECT trip_id FROM trips WHERE ${written}`)).toMatch(expected);
  });

  test('a guess whose mended query is still wrong is not reported', async () => {
    expect(await cause(ids('km >= 10'), 'SELECT trip_id + 1 AS trip_id FROM trips WHERE km > 10')).toBeUndefined();
  });
});

describe('values', () => {
  const each = (value) =>
    asking({ area: 'STRING', v: 'DOUBLE' }, `SELECT area, ${value} AS v FROM trips GROUP BY area`, 'updating');

  test.each([
    ['sum(km)', 'MAX(km)', /^wrong-aggregate: The query takes MAX\(km\) where the batch model takes SUM/],
    ['count(*)', 'SUM(km)', /^wrong-aggregate: .* COUNT\(\*\)/],
    ['sum(km)', 'COUNT(*)', /^wrong-aggregate: .* adds up their km/],
    ['sum(CASE WHEN km >= 10 THEN 1 END)', 'SUM(CASE WHEN km > 10 THEN 1 END)', /^wrong-boundary: km > 10/],
    ['avg(km)', 'AVG(km)', /^integer-average/],
    ['sum(km) / 2', 'SUM(km) / 2', /^integer-division/],
    ['sum(km * 200000000::BIGINT)', 'SUM(CAST(km * 200000000 AS BIGINT))', /^integer-overflow: A product/],
    ['sum(km + 2000000000)', 'SUM(km + 2000000000)', /^integer-overflow: SUM/],
    ['sum(km * 2)', 'SUM(km / 2)', /^wrong-operator: The query divides/],
    ['sum(km - trip_id)', 'SUM(trip_id - km)', /^opposite-sign/],
    ['count(promo)', 'COUNT(*)', /^count-includes-nulls/],
    ['sum(km)', 'SUM(trip_id)', /^wrong-column: The query reads trip_id where the batch model reads km/],
    ['sum(km * 0.5)', 'SUM(CAST(km * 0.5 AS INT))', /^lossy-cast/],
  ])('%s, answered by %s', async (wanted, written, expected) => {
    expect(await cause(each(wanted), `SELECT area, ${written} AS v FROM trips GROUP BY area`)).toMatch(expected);
  });

  test("values under each other's names", async () => {
    const sketch = asking({ trip_id: 'INT', km: 'INT' }, 'SELECT trip_id, km FROM trips');
    expect(await cause(sketch, 'SELECT km AS trip_id, trip_id AS km FROM trips')).toMatch(/^swapped-columns: km lands/);
    expect(await cause(sketch, 'SELECT km AS trip_id, km FROM trips')).toBeUndefined();
  });
});

describe('functions', () => {
  test.each([
    ['concat(area, promo)', 'CONCAT(area, promo)', /^misread-function: .* is NULL in Flink/],
    ["split_part(area, 'l', 1)", "SPLIT_INDEX(area, 'l', 1)", /^misread-function: .* from 0/],
    ["strftime(started, '%H:%M')", "DATE_FORMAT(started, 'HH:MM')", /^wrong-date-pattern: .* MM is the month/],
    ["coalesce(promo, 'none')", 'promo', /^null-for-default: promo came to NULL/],
  ])('%s, answered by %s', async (wanted, written, expected) => {
    const sketch = asking({ trip_id: 'INT', v: 'STRING' }, `SELECT trip_id, ${wanted} AS v FROM trips`);
    expect(await cause(sketch, `SELECT trip_id, ${written} AS v FROM trips`)).toMatch(expected);
  });
});

describe('joins', () => {
  const withReviews = (batch) => ({
    ...asking({ id: 'INT' }, batch, 'updating'),
    events: [...events, review(7, 1, 5, '10:30'), review(8, null, 5, '10:31')],
  });

  test('NOT IN over a NULL', async () => {
    const sketch = withReviews('SELECT trip_id AS id FROM trips ANTI JOIN reviews USING (trip_id)');
    const sql = 'SELECT trip_id AS id FROM trips WHERE trip_id NOT IN (SELECT trip_id FROM reviews)';
    expect(await cause(sketch, sql)).toMatch(/^not-in-with-null/);
  });

  test('a left join for a full one', async () => {
    const joined = (type) => `SELECT review_id AS id FROM trips t ${type} JOIN reviews r ON t.trip_id = r.trip_id`;
    expect(await cause(withReviews(joined('FULL')), joined('LEFT'))).toMatch(/^wrong-join-type: .* both sides/);
  });
});

describe('windows', () => {
  const columns = { since: 'TIMESTAMP(3)', km: 'INT' };
  const totals = (since, from = 'trips') =>
    asking(columns, `SELECT ${since} AS since, sum(km) AS km FROM ${from} GROUP BY 1`);
  const from = (name, ...minutes) =>
    `SELECT window_start AS since, SUM(km) AS km FROM ${name}(TABLE trips, DESCRIPTOR(started), ${minutes.map((n) => `INTERVAL '${n}' MINUTE`)})
    GROUP BY window_start, window_end`;
  const halfHours = totals('time_bucket(INTERVAL 30 MINUTE, started)');
  const fromQuarterPast = totals("date_trunc('hour', started - INTERVAL 15 MINUTE) + INTERVAL 15 MINUTE");
  const hopping = totals(
    'time_bucket(INTERVAL 30 MINUTE, started) - back',
    '(FROM trips, (VALUES (INTERVAL 0 MINUTE), (INTERVAL 30 MINUTE)) v (back) WHERE back < INTERVAL 1 HOUR)',
  );

  test.each([
    [halfHours, from('TUMBLE', 20), /^wrong-window-size: Your windows are 20min long, .* 30min long/],
    [halfHours, from('SESSION', 30), /^wrong-kind-of-window: SESSION windows start with a row/],
    [halfHours, from('TUMBLE', 30, 10), /^wrong-window-offset: .* are not moved/],
    [fromQuarterPast, from('TUMBLE', 60), /^wrong-window-offset: .* offset of 15min/],
    [
      totals("date_trunc('week', started)"),
      from('TUMBLE', 1).replace("'1' MINUTE", "'7' DAY"),
      /^wrong-window-offset: .*Thursday/,
    ],
    [hopping, from('CUMULATE', 30, 60), /^wrong-kind-of-window: CUMULATE .* overlap/],
  ])('%#', async (sketch, sql, expected) => {
    expect(await cause(sketch, sql)).toMatch(expected);
  });
});

test("the boundary of a pattern's DEFINE", async () => {
  const batch = 'SELECT trip_id FROM trips QUALIFY km >= lag(km) OVER (ORDER BY started)';
  const sql = `SELECT * FROM trips MATCH_RECOGNIZE (ORDER BY started MEASURES B.trip_id AS trip_id
    AFTER MATCH SKIP TO NEXT ROW PATTERN (A B) DEFINE A AS TRUE, B AS B.km > A.km)`;
  expect(await cause(asking({ trip_id: 'INT' }, batch), sql)).toMatch(/^wrong-boundary: B.km > A.km is false/);
});

describe('OVER', () => {
  const running = (over) =>
    asking({ trip_id: 'INT', v: 'INT' }, `SELECT trip_id, sum(km) OVER (${over}) AS v FROM trips`);

  test.each([
    ['PARTITION BY area ORDER BY started', 'ORDER BY started', /^wrong-partition: .* whatever their area/],
    ['ORDER BY started', 'PARTITION BY area ORDER BY started', /^wrong-partition: PARTITION BY area keeps rows apart/],
    ['ORDER BY started', 'ORDER BY proc', /^arrival-order-for-event-time/],
    ['ORDER BY started', 'ORDER BY started ROWS 1 PRECEDING', /^frame-too-short/],
  ])('%s, answered by %s', async (wanted, written, expected) => {
    expect(await cause(running(wanted), `SELECT trip_id, SUM(km) OVER (${written}) AS v FROM trips`)).toMatch(expected);
  });

  test.each([
    ['LAST_VALUE(km)', /^last-value-is-this-row/],
    ['FIRST_VALUE(km)', /^not-the-previous-row: FIRST_VALUE/],
    ['LAG(km, 2)', /^not-the-previous-row: This LAG goes back 2 rows/],
    ['LAG(km, 1, 0)', /^default-for-null/],
  ])('the previous row, by %s', async (call, expected) => {
    const select = (value) => `SELECT trip_id, ${value} OVER (ORDER BY started) AS v FROM trips`;
    expect(await cause(asking({ trip_id: 'INT', v: 'INT' }, select('lag(km)')), select(call))).toMatch(expected);
  });

  const longest = (order) =>
    `SELECT trip_id FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY ${order}) AS n FROM trips) WHERE n <= 2`;

  test.each([
    ['km, trip_id', /^wrong-sort-direction/],
    ['km DESC', /^no-tie-breaker/],
    ['km DESC, trip_id DESC', /^wrong-tie-breaker/],
  ])('a ranking by %s', async (order, expected) => {
    const sketch = asking({ trip_id: 'INT' }, longest('km DESC, trip_id'), 'updating');
    expect(await cause(sketch, longest(order))).toMatch(expected);
  });
});
