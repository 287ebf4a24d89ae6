import { expect, test } from 'vitest';
import { readReplaySpec } from '../course/read-spec.ts';
import { Unsupported } from '../model/errors.ts';
import { FINAL_WATERMARK } from '../model/table.ts';
import { KAFKA_CDC, KAFKA_LOG } from '../sql/testing/connectors.ts';
import { referenceEngine } from './reference-engine.ts';
import { changesOf, replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

const into = (columns, key) => `CREATE TABLE result_topic (${columns}, PRIMARY KEY (${key}) NOT ENFORCED) WITH (
  'connector' = 'upsert-kafka', 'topic' = 'result', 'properties.bootstrap.servers' = 'kafka:9092',
  'key.format' = 'json', 'value.format' = 'json');
  INSERT INTO result_topic `;

async function prepare(text, events) {
  const spec = readReplaySpec(JSON.stringify({ version: 1, tables, scenarios: [{ name: 'test', events }] }));
  return { program: await referenceEngine.prepare({ text, file: 'q.sql', tables: spec.tables }), ...spec.scenarios[0] };
}

test('replays share no state', async () => {
  const { program, events } = await prepare('SELECT COUNT(*) FROM orders', [row('orders', 1, 'x')]);
  await program.replay(events);
  expect(changesOf(await program.replay(events))).toEqual(['1: +I 1']);
});

test('a fault of our own is ungraded, not the fault of the student', async () => {
  const { program } = await prepare('SELECT id FROM orders', [row('orders', 1, 'x')]);
  await expect(program.replay([{ type: 'row', table: 'orders', kind: '+I' }])).rejects.toBeInstanceOf(Unsupported);
});

test('a step has the watermarks of the tables that the query reads', async () => {
  const events = [row('rates', 1, 'x', 9), row('orders', 1, 'x', 5), row('orders', 2, 'x', 3)];
  const { steps } = await replaySql({ tables, events, sql: 'SELECT id FROM orders' });
  const orders = Date.UTC(2024, 2, 1, 9, 0, 5);
  expect(steps.map(({ watermarks }) => watermarks)).toEqual([{}, { orders }, { orders }, { orders: FINAL_WATERMARK }]);
});

test('a delete takes one copy of its row out of a lookup table with no key', async () => {
  const tags = { source: 'lookup', columns: tables.orders.columns };
  const changes = [1, 2, 1].map((id) => row('tags', id, 'x'));
  const deletes = [1, 3].map((id) => row('tags', id, 'x', 0, '-D'));
  const sql = 'SELECT g.id FROM orders o JOIN tags FOR SYSTEM_TIME AS OF o.p g ON o.k = g.k';
  const events = [...changes, ...deletes, row('orders', 9, 'x')];
  expect(changesOf(await replaySql({ tables: { ...tables, tags }, events, sql }))).toEqual(['6: +I 2', '6: +I 1']);
});

test("a NULL in the sink's key fails the job", async () => {
  const sql = `${into('k STRING, n BIGINT', 'k')} SELECT k, COUNT(*) FROM orders GROUP BY k`;
  await expect(replaySql({ tables, events: [row('orders', 1, null)], sql })).rejects.toMatchObject({
    code: 'runtime-error',
    message: expect.stringContaining('the column k'),
  });
});

test('a left row outlives a match that is updated and then deleted, where Flink loses it', async () => {
  const sql = `${into('k STRING, id INT', 'k')} SELECT s.k, r.id FROM stock s LEFT JOIN rates r ON s.k = r.k`;
  const events = [
    row('stock', 1, 'x'),
    row('rates', 2, 'x'),
    row('rates', 3, 'x', 1, '+U'),
    row('rates', 3, 'x', 2, '-D'),
  ];
  expect(changesOf(await replaySql({ tables, events, sql })).at(-1)).toBe('4: +I x,null');
});

test('an upsert that fails the join condition takes its old row out, where Flink leaves it', async () => {
  const sql = `${into('k STRING, id INT', 'k')} SELECT s.k, r.id FROM stock s JOIN rates r ON s.k = r.k AND r.id < s.id`;
  const events = [row('stock', 5, 'x'), row('rates', 2, 'x'), row('rates', 9, 'x', 1, '+U')];
  expect(changesOf(await replaySql({ tables, events, sql }))).toEqual(['2: +I x,2', '3: -D x,2']);
});

test.each([
  [KAFKA_LOG, ['1: +I 1', '2: +I 2']],
  [KAFKA_CDC, ['1: +I 1', '2: -U 1', '2: +U 2']],
])("a student's table with %s reads the same upserts in its own way", async (options, expected) => {
  const stock = { source: 'upsert', columns: { id: 'INT', k: 'STRING' }, primaryKey: ['k'], declaredBy: 'student' };
  const sql = `CREATE TABLE stock (id INT, k STRING) WITH (${options}, 'topic' = 'stock',
    'properties.bootstrap.servers' = 'kafka:9092'); SELECT id FROM stock`;
  const events = [
    { table: 'stock', row: [1, 'x'] },
    { table: 'stock', kind: '+U', row: [2, 'x'] },
  ];
  expect(changesOf(await replaySql({ tables: { stock }, events, sql }))).toEqual(expected);
});

test('a Top-N with an offset sees the retraction of a row that it has moved, where Flink misses it', async () => {
  const events = [
    row('stock', 2, 'x'),
    row('stock', 1, 'y'),
    row('stock', 3, 'z'),
    row('stock', 0, 'w'),
    row('stock', 1, 'y', 0, '-D'),
  ];
  const trace = await replaySql({ tables, events, sql: 'SELECT id FROM stock ORDER BY id LIMIT 1 OFFSET 1' });
  expect(changesOf(trace)).toEqual(['2: +I 2', '4: -U 2', '4: +U 1', '5: -U 1', '5: +U 2']);
});
