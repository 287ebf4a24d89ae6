import fc from 'fast-check';
import { expect, test } from 'vitest';
import { conform, conforms } from './conform.ts';
import { toJson } from './format.ts';
import { parseValue } from './parse-value.ts';
import { timestampOf } from './time.ts';
import { arrayOf, BIGINT, dataType, INT, mapOf, multisetOf, rowOf, STRING, typeName } from './types.ts';
import { compareValues, mappingOf, rowKey, sameValue } from './values.ts';

const MONEY = dataType('DECIMAL', 4, 2);
const fields = (types) => rowOf(Object.entries(types).map(([name, type]) => ({ name, type })));
const CART = fields({
  tags: arrayOf(STRING),
  prices: mapOf(arrayOf(INT), MONEY),
  seen: multisetOf(dataType('TIMESTAMP', 9)),
});

// Few values, so that two carts are often equal. The texts look like parts of a key.
const text = fc.constantFrom(null, '', ']', 'null,', '0"');
const few = (item) => fc.array(item, { maxLength: 2 });
const map = (key, value) => few(fc.tuple(key, value)).map(mappingOf);
const cart = fc.tuple(
  fc.option(few(text)),
  map(few(fc.constantFrom(null, 1)), fc.constantFrom(null, 150n)),
  map(fc.constantFrom(-1, 0, timestampOf(-1, 5), timestampOf(0, 1000)), fc.constantFrom(1, 2)),
);
const SEEDED = { seed: 1, numRuns: 2000 };

test('keys, equality, order and print agree on which nested values are the same', () => {
  const pair = fc.tuple(cart, cart, fc.nat(3)).map(([a, b, i]) => [a, a.map((part, j) => (i === j ? b[j] : part))]);
  const agree = ([a, b]) => {
    const same = JSON.stringify(toJson(a, CART)) === JSON.stringify(toJson(b, CART));
    expect([rowKey(a) === rowKey(b), sameValue(a, b), compareValues(a, b) === 0]).toEqual([same, same, same]);
    expect(Math.sign(compareValues(a, b)) + Math.sign(compareValues(b, a))).toBe(0);
  };
  fc.assert(fc.property(pair, agree), SEEDED);
});

test('a nested value reads back as it prints', () => {
  const readsBack = (value) => sameValue(parseValue(JSON.stringify(toJson(value, CART)), CART), value);
  fc.assert(fc.property(cart, readsBack), SEEDED);
});

test.each([
  ['[1, 2.5]', arrayOf(INT)],
  ['{"a": 1}', arrayOf(INT)],
  ['[1]', fields({ a: INT, b: INT })],
  ['"[1]"', arrayOf(INT)],
  ['[1', arrayOf(INT)],
])('%s does not fit its type', (json, type) => {
  expect(parseValue(json, type)).toBeUndefined();
});

test('a number in JSON keeps its digits', () => {
  expect(parseValue('[9007199254740993]', arrayOf(BIGINT))).toEqual([9007199254740993n]);
});

test('times are in order, however fine', () => {
  const times = [-1, timestampOf(-1, 5), 0, timestampOf(0, 1), 1];
  expect(times.toReversed().sort(compareValues)).toEqual(times);
  expect(toJson(times[1], dataType('TIMESTAMP', 9))).toBe('1969-12-31 23:59:59.999000005');
});

test('a nested value conforms part by part, whatever its fields are called', () => {
  const [from, to] = [arrayOf(fields({ x: INT, y: STRING })), arrayOf(fields({ a: MONEY, b: STRING }))];
  expect([conforms(from, to), conforms(from, arrayOf(INT)), conforms(INT, to)]).toEqual([true, false, false]);
  expect(conform([[2, 'a'], null], from, to)).toEqual([[200n, 'a'], null]);
});

test('a nested type prints as on Flink', () => {
  expect(typeName(CART)).toBe(
    'ROW<`tags` ARRAY<STRING>, `prices` MAP<ARRAY<INT>, DECIMAL(4, 2)>, `seen` MULTISET<TIMESTAMP(9)>>',
  );
});
