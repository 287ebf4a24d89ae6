import { expect, test } from 'vitest';
import { KAFKA_LOG } from '../../sql/testing/connectors.ts';
import { review, TABLES, tariff, trip, why } from '../testing/taxis.ts';

const select = 'SELECT t.trip_id, p.price FROM trips t';
const priced = {
  output: { mode: 'append', columns: { trip_id: 'INT', price: 'INT' } },
  batch: `${select} JOIN tariffs_versions p ON t.area = p.area
    AND t.started >= p._valid_from AND (p._valid_to IS NULL OR t.started < p._valid_to)`,
  events: [
    tariff('docks', 2, '09:00'),
    tariff('docks', 3, '10:00', '+U'),
    { table: 'price_list', row: ['docks', 3] },
    trip(1, 'docks', 5, '09:30'),
  ],
};
const regular = `${select} JOIN tariffs p ON t.area = p.area`;
const lookup = `${select} JOIN price_list FOR SYSTEM_TIME AS OF t.proc p ON t.area = p.area`;
const live = { ...priced, events: [...priced.events.slice(0, 3), trip(1, 'docks', 5, '10:30')] };

test('a regular join gives a fact a later version', async () => {
  expect(await why(priced, 'convergence', regular)).toMatch(
    /^regular-join-reads-latest: trips\(1, .* happened at 09:30:00, but was joined to tariffs\(docks, 3, /,
  );
});

test('a lookup join gives a replayed fact the row of today', async () => {
  expect(await why(priced, 'convergence', lookup)).toMatch(
    /^lookup-join-reads-now: .*got price_list\(docks, 3\), from after the change of 10:00:00/,
  );
});

test.each([regular, lookup])('a join that found the right version is not blamed for wrong arithmetic', async (sql) => {
  expect(await why(live, 'convergence', sql.replace('p.price', 'p.price + 1 AS price'))).toBeUndefined();
});

test('a table declared as a log has no versions', async () => {
  const tables = { ...TABLES, tariffs: { ...TABLES.tariffs, declaredBy: 'student' } };
  const log = `CREATE TABLE tariffs (area STRING, price INT, since TIMESTAMP(3)) WITH (${KAFKA_LOG});`;
  expect(await why({ ...priced, tables }, 'convergence', log + regular)).toMatch(
    /^table-not-versioned: .*trips\(1, .*every one of its key's records.*a watermark/,
  );
});

test('a lookup join does not wait for a version that is on its way', async () => {
  const events = [
    trip(1, 'docks', 5, '09:30'),
    tariff('docks', 2, '09:25'),
    { table: 'price_list', row: ['docks', 2] },
  ];
  expect(await why({ ...priced, events }, 'convergence', lookup)).toMatch(/^lookup-join-reads-now: .*never waits/);
});

test('a temporal join goes by the time of another table', async () => {
  const sql = `SELECT t.trip_id, p.price
    FROM (SELECT t.trip_id, t.area, r.written FROM trips t JOIN reviews r ON t.trip_id = r.trip_id
      AND r.written BETWEEN t.started AND t.started + INTERVAL '2' HOUR) t
    JOIN tariffs FOR SYSTEM_TIME AS OF t.written p ON t.area = p.area`;
  const events = [...priced.events, review(7, 1, 5, '10:15')];
  expect(await why({ ...priced, events }, 'convergence', sql)).toMatch(/^as-of-another-time: .*as of written/);
});

test('a ranking over a changelog is blamed only for a version that it has deleted', async () => {
  const sql = `WITH latest AS (SELECT * FROM tariffs QUALIFY ROW_NUMBER() OVER (PARTITION BY area ORDER BY since DESC) = 1)
    ${select} JOIN latest FOR SYSTEM_TIME AS OF t.started p ON t.area = p.area`;
  expect(await why(priced, 'convergence', sql)).toMatch(/^ranked-changelog: trips\(1, .* needs tariffs\(docks, 2, /);
  expect(await why(live, 'convergence', sql.replace('p.price', 'p.price + 1 AS price'))).toBeUndefined();
});
