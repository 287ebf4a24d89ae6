import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonLines, ROWS } from '../testing/bind.ts';
import { aggregateOf, aggregateOutcome } from '../testing/outcome.ts';

/** Recorded on Flink 2.2.0: a call, the rows added and retracted, then its type and each value, or `invalid`. */
test.each(jsonLines('aggregates.jsonl'))('%s over %j', (sql, steps, ...outcome) => {
  expect(aggregateOutcome(sql, steps)).toEqual(outcome);
});

function filled(create, numbers) {
  const accumulator = create();
  for (const number of numbers) accumulator.add([number]);
  return accumulator;
}

const LISTED = 'LISTAGG(CAST(i AS STRING))';
const CALLS = [
  'COUNT(DISTINCT i)',
  'SUM(i)',
  'AVG(i)',
  'MIN(i)',
  'MAX(i)',
  'FIRST_VALUE(i)',
  'LAST_VALUE(i)',
  'VAR_POP(i)',
  LISTED,
];
const number = fc.option(fc.integer({ min: 0, max: 30 }));

test.each(CALLS)('%s under retraction is its value over the rows that are left', (sql) => {
  const [plain, retracting] = [aggregateOf(sql, false), aggregateOf(sql, true)];
  fc.assert(
    fc.property(fc.array(fc.tuple(number, fc.boolean()), { maxLength: 150, size: 'max' }), (steps) => {
      const accumulator = retracting.create();
      const left = [];
      for (const [value, retracts] of steps) {
        const index = retracts ? left.indexOf(value) : -1;
        if (index < 0) left.push(value);
        else left.splice(index, 1);
        accumulator[index < 0 ? 'add' : 'retract']([value]);
        expect(accumulator.value()).toBe(filled(plain.create, left).value());
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});

test.each(CALLS)('%s of two merged parts is its value over both', (sql) => {
  fc.assert(
    fc.property(fc.array(number), fc.array(number), fc.boolean(), (first, second, retracts) => {
      const { create } = aggregateOf(sql, retracts);
      const merged = filled(create, first);
      merged.merge(filled(create, second));
      expect(merged.value()).toBe(filled(create, [...first, ...second]).value());
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  ['SUM(i)', true, 0],
  ['MAX(i)', false, 0],
  ['MAX(i)', true, 3],
  ['COUNT(DISTINCT i)', false, 3],
  [LISTED, false, 4],
])('%s (retracting: %s) retains %d entries', (sql, retracts, size) => {
  expect(filled(aggregateOf(sql, retracts).create, [1, 2, 2, 3]).size).toBe(size);
});

test('LAG counts NULLs, and gives its default before there is a row', () => {
  expect(aggregateOutcome('LAG(i, 2, 0)', [1, 3, 1, 1, 1])).toEqual(['INT', 0, 0, 7, null, 7]);
});

test('a scalar subquery fails at its second row', () => {
  const accumulator = aggregateOf('SINGLE_VALUE(i)', true).create();
  accumulator.add(ROWS[0]);
  expect(accumulator.value()).toBe(7);
  expect(() => accumulator.add(ROWS[1])).toThrow(/several rows/);
});
