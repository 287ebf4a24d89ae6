import { expect, test } from 'vitest';
import { KAFKA_LOG, UPSERT_KAFKA } from '../../sql/testing/connectors.ts';
import { trip, why } from '../testing/taxis.ts';

const query = 'SELECT area, COUNT(*) AS n FROM trips GROUP BY area';
const counts = {
  output: {
    mode: 'updating',
    columns: { area: 'STRING', n: 'BIGINT' },
    sink: { connector: 'upsert-kafka', primaryKey: ['area'] },
  },
  batch: query,
  events: [trip(1, 'docks', 3, '09:00'), trip(2, 'hill', 4, '09:05'), trip(3, 'docks', 4, '09:06')],
};
const keyedBy = (
  key: string,
  select = query,
) => `CREATE TABLE t (area STRING, n BIGINT, PRIMARY KEY (${key}) NOT ENFORCED)
  WITH (${UPSERT_KAFKA}); INSERT INTO t ${select}`;

test.each([
  [query, /^no-sink/],
  [keyedBy('area, n'), /^sink-key-is-not-the-grain: The sink's key includes n/],
  [keyedBy('n'), /^sink-key-is-not-the-grain: .*differ only in area/],
  [
    `CREATE TABLE t (area STRING, n BIGINT) WITH (${KAFKA_LOG});
     INSERT INTO t SELECT area, COUNT(*) OVER (PARTITION BY area ORDER BY started) FROM trips`,
    /^plain-topic: .*still holds \(docks, 1\)/,
  ],
])('%s', async (sql, diagnosis) => {
  expect(await why(counts, 'changelog', sql)).toMatch(diagnosis);
});

test('the right key is not blamed for a wrong count', async () => {
  expect(await why(counts, 'convergence', keyedBy('area', query.replace('COUNT(*)', 'SUM(km)')))).toMatch(
    /^wrong-aggregate/,
  );
});

test('a key is not blamed for wrong rows that it cannot cause', async () => {
  expect(await why(counts, 'convergence', keyedBy('area, n', query.replace('COUNT(*)', 'SUM(km)')))).toBeUndefined();
});
