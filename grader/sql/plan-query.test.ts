import { describe, expect, test } from 'vitest';
import { KAFKA_CDC, KAFKA_LOG, UPSERT_KAFKA } from './testing/connectors.ts';
import { operatorsOf, plan, refusalOf } from './testing/plan.ts';

describe('a refusal gives its kind, its place and the fix', () => {
  const temporal = (table, time = 'o.t', on = 'o.k = r.k') =>
    `SELECT o.id FROM orders o\nJOIN ${table} FOR SYSTEM_TIME AS OF ${time} r ON ${on}`;
  const tumble = (view) => `WITH v AS (${view})\nSELECT * FROM TUMBLE(TABLE v, DESCRIPTOR(t), INTERVAL '1' HOUR)`;

  test.each([
    ['SELECT ID FROM orders', 'unknown-column 1:8', 'Did you mean `id`?'],
    ['SELECT orders.id FROM orders o', 'unknown-table 1:8', 'has the alias o'],
    ['SELECT id FROM orders, rates', 'ambiguous-column 1:8', 'orders.id or rates.id'],
    ['SELECT k, id FROM orders GROUP BY k', 'column-not-grouped 1:11', 'Add it to GROUP BY'],
    ['SELECT k, COUNT(*) FROM orders GROUP BY 1', 'column-not-grouped 1:41', 'not a position'],
    ["SELECT k, COUNT(*) FROM orders GROUP BY 'k'", 'column-not-grouped 1:41', 'a constant text'],
    ['SELECT k, MAX_BY(id, t) FROM orders GROUP BY k', 'batch-arg-max 1:11', 'no function MAX_BY'],
    ['SELECT k, MEDIAN(id) FROM orders GROUP BY k', 'unknown-function 1:11', 'no function MEDIAN'],
    ['SELECT UPPER(k) AS u FROM orders GROUP BY u', 'unknown-column 1:43', 'u is an alias'],
    ['SELECT k, COUNT(*) AS c FROM orders GROUP BY k HAVING c > 1', 'unknown-column 1:55', 'c is an alias'],
    ['SELECT ID AS ID FROM orders', 'unknown-column 1:8', 'Did you mean `id`?'],
    [
      'SELECT o.id FROM orders o JOIN log l ON o.k = l.k ORDER BY o.t',
      'sort-without-time 1:60',
      'regular join on line 1',
    ],
    [
      `WITH v AS (SELECT TUMBLE_END(t, INTERVAL '1' MINUTE) AS e FROM orders GROUP BY TUMBLE(t, INTERVAL '1' MINUTE))
SELECT COUNT(*) FROM v GROUP BY TUMBLE(e, INTERVAL '1' HOUR)`,
      'window-without-time-attribute 2:33',
      'Only TUMBLE_ROWTIME',
    ],
    [
      `CREATE VIEW v AS SELECT k, MAX(id) AS id FROM rates GROUP BY k; ${temporal('v')}`,
      'temporal-join-without-watermark 2:1',
      'The GROUP BY or DISTINCT on line 1',
    ],
    ['SELECT k FROM orders WHERE COUNT(*) > 1', 'aggregate-misplaced 1:28', 'use HAVING'],
    ['SELECT ARRAY_AGG(k IGNORE NULLS) FILTER (WHERE id > 1) FROM orders', 'wrong-arguments 1:20', 'no FILTER'],
    ['SELECT id FROM orders ORDER BY id', 'sort-without-time 1:32', 'remove the ORDER BY'],
    ['SELECT id FROM orders;\nSELECT k FROM orders', 'several-queries 2:1', 'make the first a view'],
    [temporal('log'), 'temporal-join-without-key 2:1', 'log has no primary key'],
    [temporal('stock'), 'temporal-join-without-watermark 2:1', 'needs a WATERMARK'],
    [temporal('rates', 'o.t', 'o.id = r.id'), 'temporal-join-key-not-joined 2:1', 'The key of rates is (k)'],
    [temporal('rates', 'o.t', 'o.k < r.k'), 'temporal-join-without-equality 2:1', 'needs an equality'],
    [temporal('rates', 'o.p'), 'temporal-join-in-processing-time 2:1', "left side's event time"],
    [temporal('rates', 'r.t'), 'temporal-join-time 2:34', "versioned table's own time"],
    [temporal('products'), 'lookup-join-in-event-time 2:1', 'only its current rows'],
    [
      tumble('SELECT o.t FROM orders o JOIN log l ON o.k = l.k'),
      'window-without-time-attribute 2:15',
      'regular join on line 1',
    ],
    [tumble("SELECT t + INTERVAL '1' HOUR AS t FROM orders"), 'window-without-time-attribute 2:15', 'an expression'],
    [tumble('SELECT t FROM stock'), 'window-without-time-attribute 2:15', 'In the table stock it has no watermark'],
    [
      "SELECT /*+ STATE_TTL('orders' = '1h') */ o.id FROM orders o, log l",
      'ttl-hint-table 1:12',
      'The inputs are: o, l',
    ],
    ["SET 'table.exec.state.ttl' = '1 fortnight'; SELECT id FROM orders", 'setting 1:1', "'10 min'"],
    [
      `CREATE TABLE s (k STRING, n BIGINT) WITH (${KAFKA_LOG});\nINSERT INTO s\nSELECT k, COUNT(*) FROM orders GROUP BY k`,
      'updating-query-into-append-sink 2:1',
      'the aggregation on line 3 has no window',
    ],
  ])('%s', (sql, where, advice) => {
    const { code, place, message } = refusalOf(sql);
    expect(`${code} ${place.line}:${place.column}`).toBe(where);
    expect(message).toContain(advice);
  });
});

test.each([
  ["SET 'table.exec.emit.early-fire.enabled' = 'true'; SELECT id FROM orders", 'early-fire'],
  ['SELECT id FROM (SELECT *, ROW_NUMBER() OVER (ORDER BY t) rn FROM orders) WHERE rn <= id', 'Top-N'],
  ['SELECT k FROM orders QUALIFY MAX(k) OVER (ORDER BY t) IN (SELECT k FROM log)', 'an OVER call'],
])('what we lack is named, and is not refused: %s', (sql, feature) => {
  const error = refusalOf(sql);
  expect(error.constructor.name).toBe('Unsupported');
  expect(error.message).toContain(feature);
});

test("an SQL client's lines change nothing", () => {
  expect(operatorsOf('USE CATALOG default_catalog; USE default_database; CLEAR; SELECT id FROM orders')).toEqual([
    'source',
  ]);
});

test('a long chain of DISTINCTs is planned as one', () => {
  const views = Array.from({ length: 40 }, (_, i) => `v${i + 1} AS (SELECT DISTINCT id FROM v${i})`);
  expect(operatorsOf(`WITH v0 AS (SELECT DISTINCT id FROM orders), ${views} SELECT * FROM v40`)).toEqual([
    'group-aggregate',
    'source',
  ]);
});

describe('a CREATE TABLE for a table that the exercise provides', () => {
  const ddl = (delay) =>
    `CREATE TABLE orders (id INT, k STRING, t TIMESTAMP(3), p AS PROCTIME(), WATERMARK FOR t AS t - INTERVAL ${delay});`;

  test('changes nothing when it is the same table', () => {
    expect(operatorsOf(`${ddl("'600' SECONDS(3)")} SELECT id FROM orders`)).toEqual(['source']);
  });

  test('is refused when it is another', () => {
    expect(refusalOf(`${ddl("'1' MINUTE")} SELECT id FROM orders`).message).toContain(
      'differs from it in its WATERMARK',
    );
  });
});

describe('a table that the student declares', () => {
  const declared = (constraints, options) =>
    `CREATE TABLE own (t TIMESTAMP(3), k STRING ${constraints}) WITH (${options}); SELECT k FROM own`;
  const key = ', PRIMARY KEY (k) NOT ENFORCED';

  test.each([
    [key, UPSERT_KAFKA, 'upsert'],
    [key, KAFKA_CDC, 'retract'],
    ['', KAFKA_LOG, 'append'],
  ])('takes its kind from %s %s', (constraints, options, source) => {
    expect(plan(declared(constraints, options)).outline.plan.root).toMatchObject({ table: 'own', source });
  });

  test("has the student's watermark", () => {
    const { root } = plan(declared(", WATERMARK FOR t AS t - INTERVAL '2' HOUR", KAFKA_LOG)).outline.plan;
    expect(root.watermark).toEqual({ column: 't', delay: 7_200_000 });
  });

  test.each([
    'TO_TIMESTAMP(k)',
    'CAST(k AS TIMESTAMP_LTZ(3))',
    'TO_TIMESTAMP_LTZ(CAST(k AS BIGINT) * 1000, 3)',
    "t + INTERVAL '8' HOUR",
  ])('has the delay that was written, behind the event time %s', (time) => {
    const computed = `, at_time AS ${time}, WATERMARK FOR at_time AS at_time - INTERVAL '5' SECOND`;
    expect(plan(declared(computed, KAFKA_LOG)).outline.plan.root.watermark).toEqual({ column: 'at_time', delay: 5000 });
  });

  test.each([
    [declared('', UPSERT_KAFKA), 'upsert-table-without-key'],
    [declared(key, KAFKA_LOG), 'append-table-with-key'],
    [declared(', PRIMARY KEY (k)', UPSERT_KAFKA), 'primary-key'],
    [declared(', kk STRING', KAFKA_LOG), 'declared-column'],
    ['SELECT k FROM own', 'table-not-declared'],
  ])('%s is refused', (sql, code) => {
    expect(refusalOf(sql).code).toBe(code);
  });
});

describe('the summary', () => {
  test('tells that a WHERE undid an outer join', () => {
    const { root } = plan('SELECT o.id FROM orders o LEFT JOIN log l ON o.k = l.k WHERE l.id > 1').outline.plan;
    expect(root).toMatchObject({ operator: 'regular-join', joinType: 'inner', writtenAs: 'left', mode: 'append' });
  });

  test('traces an output through views to the input columns', () => {
    const { outputs } = plan('WITH v AS (SELECT UPPER(k) AS c, id FROM orders) SELECT c, MAX(id) FROM v GROUP BY c')
      .outline.plan;
    expect(outputs.map(({ text, columns }) => [text, columns])).toEqual([
      ['UPPER(k)', [{ table: 'orders', column: 'k' }]],
      ['MAX(id)', [{ table: 'orders', column: 'id' }]],
    ]);
  });
});

describe('a short text that stands for an enormous query passes a limit', () => {
  const chain = (step) =>
    `WITH v0 AS (SELECT id FROM orders), ${Array.from({ length: 40 }, (_, i) => `v${i + 1} AS (${step(`v${i}`)})`).join(', ')} SELECT * FROM v40`;

  test.each([
    ['operators', chain((v) => `SELECT id FROM ${v} UNION ALL SELECT id FROM ${v}`)],
    ['terms', chain((v) => `SELECT id * id AS id FROM ${v}`)],
    [
      'grouping sets',
      `SELECT COUNT(*) FROM orders GROUP BY CUBE (${Array.from({ length: 30 }, (_, i) => `id + ${i}`)})`,
    ],
  ])('%s', (what, sql) => {
    expect(refusalOf(sql)).toMatchObject({ code: 'query-too-large', message: expect.stringContaining(what) });
  });
});
