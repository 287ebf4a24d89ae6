import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InvalidSubmission, LimitExceeded, Unsupported } from '../../model/errors.ts';
import { MAX_NESTING } from './limits.ts';
import { parseScript } from './parse.ts';
import { tokenize } from './tokens.ts';

const nest = (form, depth, core) => {
  const [before, after] = form.split('%');
  return before.repeat(depth) + core + after.repeat(depth);
};

const FORMS = [
  '(%)',
  '(1, %)',
  '((SELECT %) + 1)',
  '(SELECT * FROM (SELECT %))',
  '(SELECT * FROM (a JOIN b ON %))',
  '(SELECT * FROM f((SELECT %)))',
  'x IN (%)',
  'x = SOME ((SELECT %))',
  'f(%)',
  'TRIM(%)',
  'TIMESTAMPADD(DAY, %, t)',
  'CAST(% AS INT)',
  'CASE WHEN % THEN 1 END',
  'x BETWEEN (%) AND 2',
  'INTERVAL (%) DAY',
  'SUM(a) OVER (ROWS % PRECEDING)',
  'ARRAY[%]',
];

// Backtracking would take 2^33 steps, and so run into the test's time-out.
test.each(FORMS)('%s nests without backtracking, and only up to the limit', (form) => {
  expect(parseScript(`SELECT ${nest(form, 33, '1')}`)).toHaveLength(1);
  expect(() => parseScript(`SELECT ${nest(form, 33, '1 ; 1')}`)).toThrow(InvalidSubmission);
  expect(() => parseScript(`SELECT ${nest(form, MAX_NESTING + 1, '1')}`)).toThrow(LimitExceeded);
});

test.each([
  ['sums', `1${' + 1'.repeat(20_000)}`],
  ['NOTs', `${'NOT '.repeat(20_000)}a`],
  ['tests', `a${' IS NULL'.repeat(20_000)}`],
  ['joins', `* FROM t${', t'.repeat(20_000)}`],
  ['unions', `1${' UNION SELECT 1'.repeat(20_000)}`],
  ['types', `CAST(a AS ${nest('ARRAY<%>', 20_000, 'INT')})`],
  ['simple CASEs', nest('CASE % WHEN 1 THEN 1 WHEN 2 THEN 2 END', 40, 'a')],
])('too many %s are refused', (_, text) => {
  expect(() => parseScript(`SELECT ${text}`)).toThrow(LimitExceeded);
});

test('a long OR is one flat call', () => {
  const [{ query }] = parseScript(`SELECT a${' OR a'.repeat(5000)}`);
  expect(query.items[0].expression.args).toHaveLength(5001);
});

const SCRIPT = `SET 'a' = 'b'; CREATE TABLE t (a DECIMAL(5, 2) NOT NULL, b AS a + 1, PRIMARY KEY (a) NOT ENFORCED) WITH ('c' = 'd');
  INSERT INTO t WITH w AS (SELECT /*+ h('a' = 'b') */ DISTINCT x.*, CASE a WHEN 1 THEN -2 END, TRIM(BOTH 'a' FROM b),
  SUM(a) FILTER (WHERE a NOT IN (SELECT 1)) OVER (PARTITION BY b ORDER BY c RANGE INTERVAL '1' HOUR PRECEDING)
  FROM TABLE(HOP(TABLE u, DESCRIPTOR(c))) x LEFT JOIN v FOR SYSTEM_TIME AS OF x.c ON a BETWEEN 1 AND 2
  GROUP BY ROLLUP(a) HAVING CAST(a AS STRING) LIKE 'x') SELECT * FROM w UNION VALUES (1) ORDER BY 1 LIMIT 1`;

test('no text gives anything but a tree or an error with a place', () => {
  const words = tokenize(SCRIPT).map((token) => token.text);
  const edit = fc.tuple(fc.nat(words.length), fc.nat(3), fc.oneof(fc.constantFrom('', ...words), fc.string()));
  const edited = fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const copy = [...words];
    for (const [index, count, word] of edits) copy.splice(index, count, word);
    return copy.join(' ');
  });
  const cut = fc.nat(SCRIPT.length).map((length) => SCRIPT.slice(0, length));
  expect(parseScript(SCRIPT)).toHaveLength(3);
  fc.assert(
    fc.property(fc.oneof(edited, edited, cut, fc.string({ unit: 'binary' })), (text) => {
      try {
        return Array.isArray(parseScript(text));
      } catch (error) {
        return (error instanceof InvalidSubmission || error instanceof Unsupported) && error.place !== undefined;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
