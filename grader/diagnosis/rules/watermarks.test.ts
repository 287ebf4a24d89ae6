import { expect, test } from 'vitest';
import { UPSERT_KAFKA } from '../../sql/testing/connectors.ts';
import { diagnose } from '../diagnose.ts';
import { failureOf, review, TABLES, tariff, trip, why } from '../testing/taxis.ts';

const join = 'SELECT t.trip_id, p.price FROM trips t JOIN tariffs FOR SYSTEM_TIME AS OF t.started p ON t.area = p.area';
const output = { mode: 'append', columns: { trip_id: 'INT', price: 'INT' } };
const start = [tariff('docks', 2, '09:00'), trip(1, 'docks', 5, '09:30')];
const tripsPass = { table: 'trips', watermark: '2024-05-06 09:45:00' };
const priced = {
  tables: { ...TABLES, tariffs: { ...TABLES.tariffs, declaredBy: 'student' } },
  output,
  batch: `SELECT t.trip_id, p.price FROM trips t JOIN tariffs_versions p ON t.area = p.area
    AND t.started >= p._valid_from AND (p._valid_to IS NULL OR t.started < p._valid_to)`,
  events: [
    ...start,
    tripsPass,
    tariff('hill', 7, '09:32'),
    tariff('docks', 3, '09:29', '+U'),
    { ...tariff('hill', 8, '09:35', '+U'), emits: ['+I'] },
  ],
};
const declared = (minutes: number) => `CREATE TABLE tariffs (area STRING, price INT, since TIMESTAMP(3),
  PRIMARY KEY (area) NOT ENFORCED, WATERMARK FOR since AS since - INTERVAL '${minutes}' MINUTE)
  WITH (${UPSERT_KAFKA});`;

test('a long delay holds the output back', async () => {
  expect(await why(priced, 'changelog', declared(50) + join)).toMatch(
    /^watermark-delay-too-long: Nothing was emitted at event 6, .* tariffs is still at 2024-05-06 08:45/,
  );
});

test('a short delay answers before a version that was on its way', async () => {
  expect(await why(priced, 'convergence', declared(1) + join)).toMatch(
    /^watermark-delay-too-short: tariffs\(docks, 3, /,
  );
});

test('a wrong delay is blamed on the line that declares it', async () => {
  const [finding] = await diagnose(await failureOf(priced, 'convergence', `${declared(1)}\n${join}`));
  expect(finding.line).toBe(2);
});

test('a delay that did no harm is not blamed', async () => {
  const sql = declared(4) + join.replace('p.price', 'p.price + 1 AS price');
  expect(await why(priced, 'convergence', sql)).toBeUndefined();
});

test('a quiet dimension holds the output back', async () => {
  const atOnce = {
    output,
    batch: 'SELECT trip_id, 2 AS price FROM trips',
    events: [...start, { ...tripsPass, emits: ['+I'] }],
  };
  expect(await why(atOnce, 'changelog', join)).toMatch(
    /^quiet-table-holds-watermark: .*the watermark of tariffs is still at 08:55/,
  );
  const tariffsAhead = [start[0], tariff('hill', 7, '11:00'), { ...start[1], emits: ['+I'] }] as object[];
  expect(await why({ ...atOnce, events: tariffsAhead }, 'changelog', join)).toBeUndefined();
});

test('a quiet input of a union holds a window back', async () => {
  const sketch = {
    output: { mode: 'append', columns: { n: 'BIGINT' } },
    batch:
      "SELECT count(*) AS n FROM (SELECT started FROM trips UNION ALL SELECT written FROM reviews) GROUP BY date_trunc('hour', started)",
    events: [review(1, 1, 5, '09:05'), { ...trip(1, 'docks', 3, '10:30'), emits: ['+I'] }],
    atEnd: ['+I'],
  };
  const sql = `WITH times AS (SELECT started FROM trips UNION ALL SELECT written FROM reviews)
    SELECT COUNT(*) AS n FROM times GROUP BY TUMBLE(started, INTERVAL '1' HOUR)`;
  expect(await why(sketch, 'changelog', sql)).toMatch(/^quiet-table-holds-watermark: .*reviews is still at 08:55/);
});
