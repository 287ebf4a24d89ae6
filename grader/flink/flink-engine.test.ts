import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { referenceEngine } from '../engine/reference-engine.ts';
import { changesOf } from '../engine/testing/replay-sql.ts';
import { row } from '../engine/testing/tables.ts';
import { Unsupported } from '../model/errors.ts';
import { UPSERT_KAFKA } from '../sql/testing/connectors.ts';
import { flinkEngine } from './flink-engine.ts';
import { isFlinkInstalled } from './installation.ts';
import { taskOf } from './testing/tasks.ts';

if (!isFlinkInstalled()) {
  process.stderr.write('Skipping the tests on real Flink: they need FLINK_HOME and a JDK 17 (docs/flink.md).\n');
}

async function replay(engine, ...parts) {
  const { task, events } = taskOf(...parts);
  return (await engine.prepare(task)).replay(events);
}

const EVENTS = [
  row('rates', 7, 'x', 1),
  row('orders', 1, 'x', 2),
  row('rates', 8, 'x', 3, '+U'),
  row('orders', 2, 'x', 4),
];
const COUNTS = 'SELECT k, COUNT(*) AS n FROM orders GROUP BY k';

describe.skipIf(!isFlinkInstalled())('on real Flink', () => {
  test.each([
    'SELECT o.id, r.id AS rate, o.t FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.t r ON o.k = r.k',
    `CREATE TABLE counts (k STRING PRIMARY KEY NOT ENFORCED, n DECIMAL(20, 1)) WITH (${UPSERT_KAFKA});
     INSERT INTO counts ${COUNTS}`,
    `CREATE TEMPORARY VIEW orders AS SELECT 1 AS other; DROP TEMPORARY VIEW orders;
     CREATE VIEW ids AS SELECT id FROM orders;
     CREATE TABLE files (id INT) DISTRIBUTED BY (id) PARTITIONED BY (id) WITH ('connector' = 'filesystem');
     INSERT INTO files SELECT * FROM ids; DROP VIEW ids; DROP TABLE files`,
    'SELECT id FROM orders WHERE 1 = 0',
    'SELECT t, t AS again FROM orders',
    `CREATE TABLE shown WITH ('connector' = 'print') AS ${COUNTS};
     CREATE TABLE gone WITH ('connector' = 'blackhole') AS SELECT id FROM orders`,
    `CREATE TABLE gone WITH ('connector' = 'blackhole') AS ${COUNTS}`,
    `CREATE TABLE shown (k STRING, n BIGINT PRIMARY KEY NOT ENFORCED) WITH ('connector' = 'print');
     INSERT INTO shown ${COUNTS}`,
    "SELECT o.id, v.k FROM (VALUES ('x'), ('y')) AS v (k) LEFT JOIN orders o ON o.k = v.k",
    'SELECT SUM(id) AS total FROM (SELECT id FROM orders UNION ALL VALUES (10), (20))',
  ])('the trace is that of the reference engine: %s', async (sql) => {
    const [flink, reference] = [await replay(flinkEngine, sql, EVENTS), await replay(referenceEngine, sql, EVENTS)];
    expect(flink.engine).toBe('flink');
    for (const part of ['mode', 'sink', 'sinkTables', 'plan', 'steps']) expect(flink[part]).toEqual(reference[part]);
  });

  test('it runs what the reference engine lacks', async () => {
    const sql = "SET 'table.exec.legacy-cast-behaviour' = 'enabled'; SELECT CAST(k AS INT) FROM orders WHERE id = 2";
    expect(changesOf(await replay(flinkEngine, sql, EVENTS))).toEqual(['4: +I null']);
  });

  test('a refusal that only Flink makes points into the submission', async () => {
    await expect(replay(flinkEngine, 'SELECT PARSE_JSON(k) IS NULL,\n  nothing FROM orders')).rejects.toMatchObject({
      place: { line: 2, column: 3 },
    });
  });

  test.each([
    'SELECT * FROM ids; CREATE VIEW ids AS SELECT id FROM orders',
    'SELECT id FROM orders; CREATE VIEW broken AS SELECT * FROM ids',
  ])('each statement is judged in its turn: %s', async (sql) => {
    await expect(replay(flinkEngine, sql)).rejects.toMatchObject({ code: 'unknown-table' });
  });

  test('a job that fails is invalid', async () => {
    const sql = 'SELECT PARSE_JSON(k) IS NULL, CAST(k AS INT) FROM orders';
    await expect(replay(flinkEngine, sql, EVENTS)).rejects.toMatchObject({ code: 'failed-on-flink' });
  });

  test.each([
    ['flink', `SET 'table.exec.state.ttl' = '1 d'; ${COUNTS}`],
    ['reference', `SET 'table.exec.state.ttl' = '1 h'; ${COUNTS}`],
    ['reference', "SELECT COUNT(*) FROM orders GROUP BY TUMBLE(p, INTERVAL '1' HOUR)"],
    ['reference', 'SELECT id, p FROM orders'],
  ])('across a wait of two hours, the %s engine runs %s', async (engine, sql) => {
    expect((await replay(flinkEngine, sql, [...EVENTS, { wait: '2h' }, ...EVENTS])).engine).toBe(engine);
  });

  test("Flink's fault in a Top-1 is not the student's", async () => {
    const sql = 'SELECT id FROM orders QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY t DESC, id DESC) = 1';
    const error = await replay(flinkEngine, sql).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Unsupported);
    expect(error.message).toContain('bare +U');
  });

  test.each([
    'SELECT ARRAY[4][id] AS n FROM orders',
    "SELECT id FROM (SELECT id, MAX(k) AS k, ARRAY_AGG(k) FILTER (WHERE id > 5) AS ks FROM orders GROUP BY id) WHERE ks <> ARRAY['a']",
  ])("Flink's fault with a nested NULL is not the student's: %s", async (sql) => {
    await expect(replay(flinkEngine, sql, EVENTS)).rejects.toThrow('missing item');
  });

  test("Flink's fault in an outer join counts only where it shows", async () => {
    const sql = `CREATE TABLE joined (k STRING PRIMARY KEY NOT ENFORCED, id INT) WITH (${UPSERT_KAFKA});
      INSERT INTO joined SELECT s.k, r.id FROM stock s LEFT JOIN rates r ON s.k = r.k`;
    const events = [
      row('stock', 1, 'x'),
      row('rates', 7, 'x', 1),
      row('rates', 8, 'x', 2, '+U'),
      row('rates', 8, 'x', 3, '-D'),
    ];
    expect((await replay(flinkEngine, sql, events.slice(0, 2))).engine).toBe('flink');
    await expect(replay(flinkEngine, sql, events)).rejects.toThrow('loses a row');
  });

  test("Flink's fault in a join on a window's rank is not the student's", async () => {
    const sql = `SELECT w.id FROM (
        SELECT id, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY id) AS rn
        FROM TUMBLE(TABLE orders, DESCRIPTOR(t), INTERVAL '1' MINUTE)
      ) w JOIN stock s ON s.id = w.rn WHERE w.rn <= 2`;
    const events = [...[1, 2, 3].map((minute) => row('orders', minute, 'x', 60 * minute)), row('stock', 1, 'x')];
    await expect(replay(flinkEngine, sql, events)).rejects.toThrow('unique across windows');
  });

  test("Flink's fault in a subquery's ROLLUP is not the student's", async () => {
    const sql = `SELECT id FROM payments p WHERE EXISTS (
      SELECT * FROM (SELECT id, COUNT(*) AS n FROM orders GROUP BY ROLLUP (id)) WHERE n = p.id)`;
    await expect(replay(flinkEngine, sql, [...EVENTS, row('payments', 2, 'x')])).rejects.toThrow('plain GROUP BY');
  });

  test("Flink's fault in DISTINCT over a plain order is not the student's", async () => {
    const sql = 'SELECT id, COUNT(DISTINCT k) OVER (ORDER BY id) AS n FROM orders';
    await expect(replay(flinkEngine, sql, EVENTS)).rejects.toThrow('despite DISTINCT');
  });

  test("Flink's fault in a Top-N of the latest updates is not the student's", async () => {
    const sql = `SELECT id, COUNT(*) AS n FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY t DESC) AS rn FROM rates)
      WHERE rn <= 2 GROUP BY id`;
    const events = [row('rates', 7, 'x', 1), row('rates', 7, 'x', 1, '-D')];
    await expect(replay(flinkEngine, sql, events)).rejects.toThrow('delete for an update');
  });

  test('the JVM ends, and clears up, when the grader is killed', async () => {
    const scratch = mkdtempSync(join(tmpdir(), 'rowkind-test-'));
    const args = [
      'exercises/01-group-count',
      '--submission',
      'rubrics/01-group-count/solution.sql',
      '--engine',
      'flink',
    ];
    const grader = spawn(process.execPath, ['bin/grade.js', ...args], {
      env: { ...process.env, TMPDIR: scratch, TEMP: scratch },
    });
    const files = () => readdirSync(scratch).flatMap((folder) => [folder, ...readdirSync(join(scratch, folder))]);
    // Only the JVM writes into its folder, and only the JVM is left to remove it.
    await expect.poll(() => files().length, { timeout: 120_000 }).toBeGreaterThan(1);
    grader.kill('SIGKILL');
    await once(grader, 'exit');
    await expect.poll(files, { timeout: 60_000 }).toEqual([]);
    rmSync(scratch, { recursive: true });
  });
});
