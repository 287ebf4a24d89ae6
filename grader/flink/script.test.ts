import { expect, test } from 'vitest';
import { Unsupported } from '../model/errors.ts';
import { KAFKA_CDC, KAFKA_LOG, UPSERT_KAFKA } from '../sql/testing/connectors.ts';
import { feed } from './feed.ts';
import { screenScript } from './script.ts';
import { taskOf } from './testing/tasks.ts';

const screened = (sql) => screenScript(taskOf(sql).task);

test.each([
  "ADD JAR 'udf.jar'",
  "CREATE FUNCTION f AS 'com.example.F'",
  "CREATE CATALOG c WITH ('type' = 'jdbc')",
  'LOAD MODULE hive',
  'CREATE TABLE copy LIKE orders',
  "EXECUTE PLAN 'plan.json'",
  "CREATE VIEW v AS SELECT CAST(k AS RAW('com.example.C', '')) FROM orders",
  "CREATE VIEW v AS SELECT OBJECT_OF('com.example.C') FROM orders",
  `CREATE VIEW v AS SELECT ARRAY[U&"OBJECT_OF"('com.example.C')] FROM orders`,
  "SET 'table.exec.emit.early-fire.enabled' = 'true'",
])('%s never reaches Flink', (statement) => {
  expect(() => screened(`${statement}; SELECT * FROM orders`)).toThrow(Unsupported);
});

test('a hint does not hide a call from the screen', () => {
  const sql = "SELECT ARRAY(OBJECT_OF /*+ OPTIONS('a' = 'b') */ ('com.example.C')) FROM orders";
  expect(() => screened(sql)).toThrow('A hint goes right after SELECT');
});

test('connectors, their options and unknown settings are left behind', () => {
  const { wire, sink } = screened(`
    SET 'pipeline.jars' = 'MARKER.jar'; SET 'table.exec.state.ttl' = '1 d';
    CREATE TABLE spare (a INT) WITH ('connector' = 'filesystem', 'path' = 'MARKER');
    CREATE TABLE totals (k STRING PRIMARY KEY NOT ENFORCED) WITH (${UPSERT_KAFKA}, 'topic' = 'MARKER');
    EXPLAIN SELECT 'MARKER';
    INSERT INTO totals SELECT k FROM orders /*+ OPTIONS('path' = 'MARKER') */`);
  expect(JSON.stringify(wire)).not.toMatch(/MARKER|kafka|filesystem/);
  expect(wire.settings).toEqual({ 'table.exec.state.ttl': '1 d' });
  expect(sink).toEqual({ table: 'totals', connector: 'upsert-kafka', primaryKey: ['k'], upsert: true });
});

test('CREATE TABLE … AS loses its connector too', () => {
  const { wire } = screened("CREATE TABLE copy WITH ('connector' = 'filesystem', 'path' = 'MARKER') AS SELECT 1");
  expect(wire.result).toBe("CREATE TABLE copy  WITH ('connector' = 'replay', 'kind' = 'append') AS SELECT 1");
  expect(JSON.stringify(wire)).not.toMatch(/MARKER|filesystem/);
});

test.each([
  '/***/ /* MARKER */ -- MARKER',
  "/*+ `options`('path' = 'MARKER') */",
  "/*+ OTHER('a'), OPTIONS('path' = 'MARKER') */",
])('%s is blanked', (text) => {
  expect(screened(`SELECT k FROM orders ${text}\nWHERE id = 1`).wire.result).toBe(
    `SELECT k FROM orders ${' '.repeat(text.length)}\nWHERE id = 1`,
  );
});

test("a sink's METADATA column is our gap, not the student's mistake", () => {
  const sql = `CREATE TABLE log (sent TIMESTAMP(3) METADATA FROM 'timestamp') WITH (${KAFKA_LOG});
    INSERT INTO log SELECT t FROM orders`;
  expect(() => screened(sql)).toThrow(Unsupported);
});

test('a statement keeps its line and column', () => {
  expect(screened('-- note\nRESET; SELECT 1;').wire.result).toBe('\n       SELECT 1');
});

test.each([
  [UPSERT_KAFKA, ['+I 1.0,a', '+U 2.0,a']],
  [KAFKA_CDC, ['+I 1.0,a', '-U 1.0,a', '+U 2.0,a']],
  [KAFKA_LOG, ['+I 1.0,a', '+I 2.0,a']],
])('a table declared with %s gets its own columns and kinds', (options, expected) => {
  const rates = {
    source: 'upsert',
    declaredBy: 'student',
    columns: { k: 'STRING', v: 'DECIMAL(2, 1)' },
    primaryKey: ['k'],
  };
  const key = options === KAFKA_LOG ? '' : 'PRIMARY KEY NOT ENFORCED';
  const { task, events } = taskOf(
    `CREATE TABLE rates (v DOUBLE, k STRING ${key}) WITH (${options}); SELECT * FROM rates`,
    [
      { table: 'rates', row: ['a', 1] },
      { table: 'rates', kind: '+U', row: ['a', 2] },
    ],
    { rates },
  );
  const changes = feed(screenScript(task).inputs, events).flatMap((event) => event.changes);
  expect(changes.map(({ kind, row }) => `${kind} ${row}`)).toEqual(expected);
});
