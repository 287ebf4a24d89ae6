import { expect, test } from 'vitest';
import { parseScript } from './parse.ts';

// ▸ marks the place that the error must point at.
test.each([
  ['double-colon-cast', 'SELECT a▸::INT FROM t'],
  ['json-arrow', "SELECT a ▸->> 'b' FROM t"],
  ['bang-equals', 'SELECT * FROM t WHERE a ▸!= 1'],
  ['double-equals', 'SELECT * FROM t WHERE a ▸== 1'],
  ['double-quotes', 'SELECT * FROM t WHERE a = ▸"EUR"'],
  ['double-quotes', 'SELECT a AS ▸"b" FROM t'],
  ['template-syntax', "SELECT * FROM ▸{{ ref('t') }}"],
  ['asof-join', 'SELECT * FROM a x ▸ASOF JOIN b ON x.t >= b.t'],
  ['asof-join', 'SELECT * FROM a ▸ASOF LEFT JOIN b ON a.t >= b.t'],
  ['semi-join', 'SELECT * FROM a LEFT ▸ANTI JOIN b ON TRUE'],
  ['ilike', "SELECT * FROM t WHERE a NOT ▸ILIKE 'x'"],
  ['alias-before-system-time', 'SELECT * FROM a JOIN b AS x ▸FOR SYSTEM_TIME AS OF a.t ON TRUE'],
  ['system-time-on-subquery', 'SELECT * FROM a JOIN (SELECT 1▸) FOR SYSTEM_TIME AS OF a.t ON TRUE'],
  ['interval-syntax', "SELECT t + ▸INTERVAL '1 hour' FROM t"],
  ['interval-syntax', "SELECT t + ▸INTERVAL '1' MILLISECOND FROM t"],
  ['group-by-all', 'SELECT a FROM t ▸GROUP BY ALL'],
  ['distinct-on', 'SELECT ▸DISTINCT ON (a) b FROM t'],
  ['star-modifier', 'SELECT ▸* EXCLUDE (a) FROM t'],
  ['star-modifier', 'SELECT ▸* EXCEPT (a) FROM t'],
  ['select-top', '▸SELECT TOP 3 a FROM t'],
  ['day-function', 'SELECT ▸DAY(t) FROM t'],
  ['reserved-word', 'SELECT COUNT(*) AS ▸count FROM t'],
  ['reserved-word', 'SELECT a, ▸value FROM t'],
  ['reserved-word', 'SELECT ▸rank, a FROM t'],
  ['reserved-word', 'SELECT a FROM t WHERE ▸timestamp > 1'],
  ['reserved-word', 'SELECT a, ▸order FROM t'],
  ['reserved-word', 'SELECT t.▸end FROM t'],
  ['reserved-word', 'CREATE TABLE t (a INT, ▸time TIMESTAMP(3))'],
  ['trailing-comma', 'SELECT a▸,\nFROM t'],
  ['trailing-comma', 'SELECT a FROM t GROUP BY a▸,'],
  ['trailing-comma', 'WITH a AS (SELECT 1)▸, SELECT 2'],
  ['trailing-comma', "CREATE TABLE t (a INT) WITH ('a' = 'b'▸,)"],
  ['unclosed-string', "SELECT ▸'a,\n 'b' FROM t"],
  ['unclosed-comment', 'SELECT 1 ▸/* to do'],
  ['unclosed-parenthesis', 'SELECT SUM▸(f(a) AS b FROM t'],
  ['unclosed-parenthesis', 'SELECT * FROM ▸(SELECT 1;'],
  ['extra-parenthesis', 'SELECT SUM(a)▸) FROM t'],
  ['missing-end', 'SELECT CASE WHEN a THEN 1 ▸AS b FROM t'],
  ['missing-semicolon', 'CREATE VIEW v AS SELECT * FROM t\n▸SELECT * FROM v'],
  ['missing-semicolon', "CREATE TABLE t (a INT) WITH ('a' = 'b')\n▸INSERT INTO t SELECT 1"],
  ['clause-order', 'SELECT a FROM t GROUP BY a ▸WHERE a > 1'],
  ['clause-order', 'SELECT a FROM t WHERE a ▸JOIN u ON TRUE'],
  ['clause-order', '▸FROM t SELECT a'],
  ['clause-order', 'SELECT a FROM t LIMIT 1 ▸UNION SELECT 2'],
  ['string-as-name', "SELECT a AS ▸'b' FROM t"],
  ['misplaced-hint', 'SELECT a ▸/*+ x */ FROM t'],
  ['unknown-type', 'SELECT CAST(a AS ▸TEXT) FROM t'],
  ['bad-type', 'SELECT CAST(a AS ▸DECIMAL(2, 4)) FROM t'],
  ['syntax-error', '▸SELCT a FROM t'],
  ['syntax-error', 'SELECT a FROM t WHERE ▸GROUP BY a'],
  ['syntax-error', 'SELECT CAST(a AS STRING ▸NOT NULL)'],
])('%s: %s', (code, marked) => {
  const lines = marked.split('▸')[0].split('\n');
  const place = { line: lines.length, column: lines.at(-1).length + 1 };
  expect(() => parseScript(marked.replace('▸', ''))).toThrow(expect.objectContaining({ code, place }));
});

test('an error of no known kind says what could have come', () => {
  expect(() => parseScript('SELECT a FROM t GROUP a')).toThrow('"a" cannot stand here, after "GROUP". Write BY.');
});

test('a template is answered with the name that it holds', () => {
  expect(() => parseScript("SELECT * FROM {{ ref('sales') }}")).toThrow("the table's name itself: sales.");
});
