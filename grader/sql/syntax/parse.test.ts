import { describe, expect, test } from 'vitest';
import { Unsupported } from '../../model/errors.ts';
import { typeName } from '../../model/types.ts';
import { parseColumnDefinition, parseScript, parseType } from './parse.ts';

const query = (sql) => parseScript(sql).at(-1).query;

/** An expression's tree, as nested calls. */
function shape(node) {
  if (node.kind === 'call') return `${node.name}(${node.args.map(shape).join(', ')})`;
  if (node.kind === 'subquery') return `${node.form}-subquery`;
  return node.kind === 'column' ? node.path.join('.') : node.text;
}

describe('expressions', () => {
  test.each([
    ['a OR b AND NOT c AND d', 'OR(a, AND(b, NOT(c), d))'],
    ['a - b - c * -d % 2', '-(-(a, b), %(*(c, -(d)), 2))'],
    ['a + b || c', '+(a, ||(b, c))'],
    ['NOT a = b IS NULL', 'NOT(IS NULL(=(a, b)))'],
    ['a = b NOT IN (1, -2)', '=(a, NOT(IN(b, 1, -2)))'],
    ['a IS NULL = b', '=(IS NULL(a), b)'],
    ['a IS NOT DISTINCT FROM b + 1', 'IS NOT DISTINCT FROM(a, +(b, 1))'],
    ['a BETWEEN 1 + 1 AND 3 AND b', 'AND(BETWEEN(a, +(1, 1), 3), b)'],
    ["a NOT LIKE 'x' || b ESCAPE '!'", 'NOT(LIKE(a, ||(x, b), !))'],
    ['CASE a WHEN 1 THEN 2 WHEN 3, 4 THEN 5 END', 'CASE(=(a, 1), 2, IN(a, 3, 4), 5, NULL)'],
    ["trim(LEADING '0' FROM a) || TRIM(b)", '||(TRIM(LEADING, 0, a), TRIM(BOTH,  , b))'],
    ['SUBSTRING(a FROM 1 FOR 2)', 'SUBSTRING(a, 1, 2)'],
    ["POSITION('a' IN b)", 'POSITION(a, b)'],
    ['CEILING(t TO hour)', 'CEIL(t, HOUR)'],
    ['EXTRACT(DAYOFWEEK FROM CURRENT_DATE)', 'EXTRACT(DOW, CURRENT_DATE)'],
    ["JSON_VALUE(a, '$.b')", 'JSON_VALUE(a, $.b)'],
    ['INTERVAL n HOURS', 'INTERVAL(n, HOUR)'],
    ['((SELECT 1) + 1)', '+(scalar-subquery, 1)'],
    ['a IN ((SELECT 1) UNION (SELECT 2))', 'in-subquery'],
    ['a IN ((SELECT 1), 2)', 'IN(a, scalar-subquery, 2)'],
    ["'it''s' /* and */\n' long' -- comment", "it's long"],
    ['`a``b`.`value`', 'a`b.value'],
  ])('%s', (sql, expected) => {
    expect(shape(query(`SELECT ${sql}`).items[0].expression)).toBe(expected);
  });

  test('an interval keeps its units and precisions', () => {
    expect(query("SELECT INTERVAL -'1 2:3:4.5' DAYS(3) TO SECOND(1)").items[0].expression).toMatchObject({
      text: '1 2:3:4.5',
      negated: true,
      unit: 'DAY',
      precision: 3,
      toUnit: 'SECOND',
      fractionPrecision: 1,
    });
  });

  test('a frame with one bound ends at the current row', () => {
    const { over } = query('SELECT SUM(a) OVER (ORDER BY t DESC ROWS 2 PRECEDING)').items[0].expression;
    expect(over.frame).toMatchObject({ unit: 'rows', from: { kind: 'preceding' }, to: { kind: 'current-row' } });
  });
});

describe('queries', () => {
  test('INTERSECT binds tighter than UNION, and ORDER BY takes in both', () => {
    expect(query('TABLE a UNION ALL TABLE b INTERSECT TABLE c ORDER BY 1 LIMIT 2')).toMatchObject({
      kind: 'ordered',
      limit: 2,
      query: { operator: 'union', all: true, right: { operator: 'intersect', all: false } },
    });
  });

  test('joins lean left, and know their place', () => {
    expect(query('SELECT * FROM a, b\n  LEFT JOIN c FOR SYSTEM_TIME AS OF a.t AS x ON TRUE').from).toMatchObject({
      type: 'left',
      place: { line: 2, column: 3 },
      left: { type: 'comma' },
      right: { path: ['c'], asOf: { path: ['a', 't'] }, alias: { name: { text: 'x' } } },
    });
  });

  test.each(['TABLE(%)', '%'])('a window function as %s', (form) => {
    const call = "session(DATA => TABLE t PARTITION BY k, TIMECOL => DESCRIPTOR(ts), GAP => INTERVAL '1' HOUR)";
    expect(query(`SELECT * FROM ${form.replace('%', call)}`).from).toMatchObject({
      name: 'SESSION',
      args: [
        { name: 'DATA', value: { kind: 'table-argument', partitionBy: [{ text: 'k' }] } },
        { name: 'TIMECOL', value: { kind: 'descriptor', columns: [{ text: 'ts' }] } },
        { name: 'GAP', value: { kind: 'interval' } },
      ],
    });
  });

  test('hints', () => {
    expect(query("SELECT /*+ state_ttl('a' = '1d'), BROADCAST(b) */ 1").hints).toMatchObject([
      { name: 'STATE_TTL', options: [{ key: 'a', value: '1d' }] },
      { name: 'BROADCAST', options: [{ value: 'b' }] },
    ]);
  });
});

describe('statements', () => {
  test('a table, with the span of its options', () => {
    const sql =
      "CREATE TABLE t (k INT PRIMARY KEY NOT ENFORCED, p AS PROCTIME(), WATERMARK FOR p AS p) WITH ('a' = 'b');";
    const [table] = parseScript(sql);
    expect(table).toMatchObject({
      columns: [{ definition: { kind: 'stored' } }, { definition: { kind: 'computed' } }],
      primaryKeys: [{ columns: [{ text: 'k' }], notEnforced: true }],
      watermarks: [{ column: { text: 'p' } }],
      options: [{ key: 'a', value: 'b' }],
    });
    expect(sql.slice(table.optionsSpan.start, table.optionsSpan.end)).toBe("WITH ('a' = 'b')");
  });

  test.each([
    "SET 'a.b-c' = '1 h';",
    "SET 'a.b-c' = '1 h'",
    'SET a.b-c=1 h;;',
    'set a.b-c = 1 h -- why',
    'SET "a.b-c" = "1 h";',
  ])('%s', (line) => {
    expect(parseScript(`;${line}\n${line}\nSELECT 1`)).toMatchObject([
      { kind: 'set', key: 'a.b-c', value: '1 h' },
      { kind: 'set' },
      { kind: 'query' },
    ]);
  });

  test('a statement set of one INSERT is that INSERT', () => {
    const sql = 'EXECUTE STATEMENT SET BEGIN INSERT INTO t (a) (SELECT 1); END;';
    const [insert] = parseScript(sql);
    expect(sql.slice(insert.start, insert.end)).toBe('INSERT INTO t (a) (SELECT 1)');
  });
});

describe('types', () => {
  test.each([
    ['integer', 'INT'],
    ['DOUBLE PRECISION', 'DOUBLE'],
    ['NUMERIC', 'DECIMAL(10, 0)'],
    ['DEC(40, 2)', 'DECIMAL(38, 2)'],
    ['CHAR', 'CHAR(1)'],
    ['VARCHAR', 'STRING'],
    ['CHARACTER VARYING(5)', 'VARCHAR(5)'],
    ['TIMESTAMP', 'TIMESTAMP(6)'],
    ['TIMESTAMP(3) WITH LOCAL TIME ZONE', 'TIMESTAMP_LTZ(3)'],
  ])('%s is %s', (text, name) => {
    expect(typeName(parseType(text))).toBe(name);
  });

  test('a column may be NOT NULL', () => {
    expect(parseColumnDefinition('STRING NOT NULL').type.nullable).toBe(false);
  });

  test('a type that we lack is our gap, at any depth', () => {
    expect(() => parseType('MAP<STRING, ARRAY<VARIANT>>')).toThrow(Unsupported);
  });
});

test.each([
  ['SELECT * FROM t AS x TABLESAMPLE BERNOULLI(5)', 'TABLESAMPLE'],
  ['SELECT CAST(a AS ROW<x VARIANT>)', 'the VARIANT type'],
  ["CREATE TEMPORARY FUNCTION f AS 'F' USING JAR 'f.jar'", 'CREATE TEMPORARY FUNCTION statements'],
  ["ADD JAR 'f.jar'", 'ADD JAR statements'],
  ['USE CATALOG c', 'USE statements'],
])('%s is valid, though we lack it', (sql, feature) => {
  expect(JSON.stringify(parseScript(sql))).toContain(`"kind":"unsupported","feature":"${feature}"`);
});
