import { expect, test } from 'vitest';
import { InvalidSubmission } from '../model/errors.ts';
import { KAFKA_LOG } from '../sql/testing/connectors.ts';
import { explainRefusal } from './refusal.ts';
import { failureOf, specOf, trip } from './testing/taxis.ts';

const counts = {
  output: {
    mode: 'updating',
    columns: { area: 'STRING', n: 'BIGINT' },
    sink: { connector: 'upsert-kafka', primaryKey: ['area'] },
  },
  batch: 'SELECT area, count(*) AS n FROM trips GROUP BY area',
  events: [trip(1, 'docks', 3, '09:00'), trip(2, 'hill', 4, '09:05'), trip(3, 'docks', 4, '09:06')],
};

test('the refusal of a plain topic shows the duplicates that it would hold', async () => {
  const sql = `CREATE TABLE t (area STRING, n BIGINT) WITH (${KAFKA_LOG});
    INSERT INTO t SELECT area, COUNT(*) FROM trips GROUP BY area`;
  const refusal = await failureOf(counts, 'changelog', sql).catch((error) => error);
  expect(await explainRefusal(specOf(counts), refusal)).toMatch(
    /hold \(docks, 1\), \(hill, 1\) and \(docks, 2\), with nothing to say that \(docks, 1\) no longer counts/,
  );
});

test('another refusal gets nothing added', async () => {
  expect(await explainRefusal(specOf(counts), new InvalidSubmission('unknown-column', ''))).toBeUndefined();
});

test("a view of the batch model's is named as such", async () => {
  const refusal = await failureOf(counts, 'changelog', 'SELECT * FROM tariffs_versions').catch((error) => error);
  expect(await explainRefusal(specOf(counts), refusal)).toMatch(/^tariffs_versions exists only for the batch model/);
});
