import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compile } from './compile.ts';
import { conjuncts, isDeterministic, rejectsNulls, simplify, simplifyCondition, withoutSearch } from './simplify.ts';
import { bind, NAMES, ROWS, show } from './testing/bind.ts';
import { CLOCK } from './testing/outcome.ts';

test.each([
  ['1 + 2 * 3', '7'],
  ['1 / 0', '1 / 0'],
  ['j IS NULL', 'FALSE'],
  ['NOT (i > 1 AND p)', 'i <= 1 OR NOT p'],
  ['p = TRUE', 'p'],
  ['i = i', 'i = i'],
  ['i + 0', 'i'],
  ['CASE WHEN 1 = 2 THEN 1 WHEN p THEN 2 ELSE 3 END', 'CASE WHEN p THEN 2 ELSE 3 END'],
  ['COALESCE(i, j, 0)', 'COALESCE(i, j)'],
  ['COALESCE(j, i)', 'j'],
])('the value %s becomes %s', (sql, expected) => {
  expect(show(simplify(bind(sql)))).toBe(expected);
});

test.each([
  ['i = i', 'i IS NOT NULL'],
  ['(i > 1) IS TRUE', 'i > 1'],
  ['i = NULL', 'FALSE'],
  ['i > 2 AND i < 1', 'FALSE'],
  ['i >= 2 AND i <= 2', 'i = 2'],
  ['i IN (3, 1, 2) AND i > 1', 'i = 2 OR i = 3'],
  ['NOT (i >= 2 AND i <= 1)', 'i IS NOT NULL'],
  ['i IS NOT NULL AND i > j', 'i > j'],
  ["s IS NULL AND s NOT LIKE 'b%'", 'FALSE'],
  ['i = 1 AND j = 2 AND i = j', 'FALSE'],
  ['i IS NULL AND i = j', 'FALSE'],
  ['(i = j AND p) OR (i = j AND x > 1e0)', 'i = j AND (p OR x > 1.0)'],
  ['s = v OR (s IS NULL AND v IS NULL)', 's IS NOT DISTINCT FROM v'],
  ['CASE WHEN i > 1 THEN TRUE ELSE FALSE END', 'i > 1'],
  ['CASE WHEN i > 1 THEN 1 ELSE 0 END = 1', 'i > 1'],
])('the condition %s becomes %s', (sql, expected) => {
  expect(show(withoutSearch(simplifyCondition(bind(sql))))).toBe(expected);
});

test.each([
  ['i > 1', 'i > 2', 'i IS NOT NULL'],
  ['i > 1', 'i < 0', 'FALSE'],
  ['i >= 2', 'i <= 2', 'i = 2'],
  ['i IS NOT NULL', 'i IS NOT NULL', 'TRUE'],
])('the condition %s, on rows where %s, becomes %s', (sql, fact, expected) => {
  expect(show(simplifyCondition(bind(sql), { facts: [bind(fact)] }))).toBe(expected);
});

test('a simplified condition keeps its meaning', () => {
  const operand = fc.constantFrom('i', 'j', '1', '2', '7', 'CAST(NULL AS INT)', 'NULLIF(j, 2)');
  const { condition } = fc.letrec((tie) => {
    const inner = tie('condition');
    const spelled = (parts, write) => fc.tuple(...parts).map((texts) => `(${write(...texts)})`);
    const comparison = fc.constantFrom('=', '<>', '<', '<=', '>', '>=', 'IS DISTINCT FROM');
    return {
      condition: fc.oneof(
        { maxDepth: 3 },
        spelled([operand, comparison, operand], (a, name, b) => `${a} ${name} ${b}`),
        fc.constantFrom('p', 'TRUE', 'FALSE', '(i IS NULL)', '(i IN (1, 7))', '(i NOT BETWEEN 2 AND 7)'),
        spelled([inner, fc.constantFrom('AND', 'OR', '='), inner], (a, name, b) => `${a} ${name} ${b}`),
        spelled([inner], (a) => `NOT ${a}`),
        spelled([inner, fc.constantFrom('TRUE', 'NOT TRUE', 'FALSE', 'NULL')], (a, what) => `${a} IS ${what}`),
        spelled([inner, inner, inner], (a, b, c) => `CASE WHEN ${a} THEN ${b} ELSE ${c} END`),
      ),
    };
  });
  const valuesOf = (expr) => ROWS.map((row) => compile(withoutSearch(expr))(row, CLOCK));
  fc.assert(
    fc.property(condition, condition, (sql, known) => {
      const [expr, fact] = [bind(sql), simplifyCondition(bind(known))];
      const whereKnown = (values) => values.filter((_, row) => valuesOf(fact)[row]);
      expect(whereKnown(valuesOf(simplify(expr, { facts: conjuncts(fact) })))).toEqual(whereKnown(valuesOf(expr)));
      expect(valuesOf(simplify(expr))).toEqual(valuesOf(expr));
      expect(valuesOf(simplifyCondition(expr)).map(Boolean)).toEqual(valuesOf(expr).map(Boolean));
    }),
    { seed: 1, numRuns: 250 },
  );
});

test.each([
  ['i + 1 > j', true],
  ['i IS NOT NULL', true],
  ['i > 1 OR i < j', true],
  ['i > 1 AND i > 2', true],
  ['i + 1 BETWEEN 1 AND 3', true],
  ['i BETWEEN 1 AND 3', false],
  ['i IS NOT NULL AND i IN (1, 2)', false],
  ['i > 1 OR i < 0', false],
  ['i > 1 OR p', false],
  ['i IS NULL', false],
  ['COALESCE(i, 0) > 1', false],
  ['ABS(i) > 1', false],
])('the planner knows that %s rejects a NULL i: %s', (sql, expected) => {
  expect(rejectsNulls(simplifyCondition(bind(sql)), new Set([NAMES.indexOf('i')]))).toBe(expected);
});

test('the clock is not folded', () => {
  expect(isDeterministic(bind("NOW() - INTERVAL '1' HOUR"))).toBe(false);
  expect(show(simplify(bind("NOW() - INTERVAL '1' HOUR")))).toBe("NOW() - INTERVAL '1' HOUR");
});
