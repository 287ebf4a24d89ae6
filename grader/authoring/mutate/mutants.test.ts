import { expect, test } from 'vitest';
import { ORDERS_AND_RATES, specAround } from '../../scenarios/testing/tables.ts';
import { operatorMutants } from './operator-mutants.ts';
import { sqlMutants } from './sql-mutants.ts';

const { tables } = specAround(ORDERS_AND_RATES);
const squeezed = (text) => text.replace(/\s+/g, ' ').trim();
const mutantsOf = (sql) => Object.fromEntries(sqlMutants(sql, tables).map(({ name, text }) => [name, squeezed(text)]));

const TEMPORAL = `SELECT o.order_id FROM orders o
LEFT OUTER JOIN rates FOR SYSTEM_TIME AS OF o.placed AS r ON o.currency = r.currency AND o.amount <= 9.50`;

test('mutates join types, time columns, comparisons, bounds and predicates', () => {
  expect(Object.keys(mutantsOf(TEMPORAL))).toEqual([
    'LEFT JOIN -> JOIN',
    'LEFT JOIN -> FULL JOIN',
    'drop FOR SYSTEM_TIME',
    'o.placed -> r.since',
    'drop o.currency = r.currency',
    '= -> <>',
    'drop o.amount <= 9.50',
    '<= -> <',
    '9.50 -> 9.51',
    '9.50 -> 9.49',
  ]);
});

test('names outlast a change of layout, letter case, quoting and comments', () => {
  const reformatted = `select o.order_id -- a < b
    from orders as o left join rates for system_time as of o . \`placed\` r
      on o.currency=r.currency
      and o.amount<=9.50;`;
  expect(Object.keys(mutantsOf(reformatted))).toEqual(Object.keys(mutantsOf(TEMPORAL)));
});

test.each([
  ['SELECT a FROM t WHERE a > 1 GROUP BY a', 'drop a > 1', 'SELECT a FROM t WHERE TRUE GROUP BY a'],
  ['SELECT a FROM t WHERE a AND (b OR c)', 'drop c', 'SELECT a FROM t WHERE a AND (b )'],
  ['SELECT a FROM t WHERE a BETWEEN 1 AND 2 AND b', 'drop a BETWEEN 1 AND 2', 'SELECT a FROM t WHERE b'],
  ['SELECT a FROM t WHERE a BETWEEN b AND c', 'BETWEEN -> >= and <', 'SELECT a FROM t WHERE a >= b AND a < c'],
  ['SELECT a < b, c < d FROM t', '< -> <= (2)', 'SELECT a < b, c <= d FROM t'],
  ["SELECT t + INTERVAL '30' MINUTE", "'30' -> '29'", "SELECT t + INTERVAL '29' MINUTE"],
  ["SET 'table.exec.state.ttl' = '1 h'", 'TTL 1h -> 30min', "SET 'table.exec.state.ttl' = '30min'"],
  ['SELECT sum(a) FROM t', 'SUM -> MAX', 'SELECT MAX (a) FROM t'],
  ['SELECT COUNT(*) FROM orders', 'COUNT(*) -> COUNT(amount)', 'SELECT COUNT(`amount`) FROM orders'],
  ['SELECT COUNT(a) FROM t', 'COUNT(a) -> COUNT(*)', 'SELECT COUNT(*) FROM t'],
  ['SELECT a FROM t ORDER BY t.ts;', 'drop ORDER BY', 'SELECT a FROM t ;'],
  [
    'SELECT * FROM (SELECT a FROM t ORDER BY f(a, b) DESC LIMIT 3)',
    'drop ORDER BY',
    'SELECT * FROM (SELECT a FROM t LIMIT 3)',
  ],
  ['SELECT RANK() OVER (ORDER BY a, b DESC, c)', 'drop ORDER BY b DESC', 'SELECT RANK() OVER (ORDER BY a , c)'],
])('%s has the mutant %s', (sql, name, text) => {
  expect(mutantsOf(sql)[name]).toBe(text);
});

test('leaves an ORDER BY that Flink needs, or ignores', () => {
  expect(mutantsOf('SELECT ARRAY_AGG(a ORDER BY b, c), RANK() OVER (PARTITION BY a ORDER BY b) FROM t')).toEqual({});
});

test('leaves strings and table options alone', () => {
  expect(mutantsOf("CREATE TABLE t (a INT) WITH ('port' = '1'); SELECT 'a < b JOIN c' FROM t")).toEqual({});
});

test('mutates an operator, but not its types, strings or comments', () => {
  const code = "const s = ctx.listState<Rate>('a < b'); // c < d\nif (t <= limit) s.clear();";
  expect(operatorMutants(code).map(({ name, line, text }) => [name, line, text.split('\n')[1]])).toEqual([
    ['<= -> <', 2, 'if (t < limit) s.clear();'],
    ['drop clear()', 2, 'if (t <= limit) s.dropped?.();'],
  ]);
});
