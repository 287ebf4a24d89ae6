import { expect, test } from 'vitest';
import { parseType } from '../sql/syntax/parse.ts';
import { parseValue } from './parse-value.ts';

const NINE_THIRTY = Date.UTC(2024, 2, 1, 9, 30);

test.each([
  ['007', 'STRING', '007'],
  ['NO', 'STRING', 'NO'],
  ['NO', 'BOOLEAN', false],
  ['007', 'INT', 7],
  ['10.00', 'INT', 10],
  ['9223372036854775807', 'BIGINT', 9223372036854775807n],
  ['1.10', 'DECIMAL(4, 2)', 110n],
  ['-1.5e1', 'DECIMAL(4, 2)', -1500n],
  ['0.1', 'FLOAT', Math.fround(0.1)],
  ['zoë', 'VARCHAR(3)', 'zoë'],
  ['1970-01-03', 'DATE', 2],
  ['00:01:01', 'TIME', 61_000],
])('%s as %s', (text, type, value) => {
  expect(parseValue(text, parseType(type))).toBe(value);
});

test.each([
  '2024-03-01 09:30:00',
  '2024-03-01 09:30:00.000000',
  '2024-03-01T09:30:00Z',
  '2024-03-01T10:30:00+01:00',
  '2024-03-01 04:30:00 -0500',
  '2024-03-01 09:30 UTC',
  '2024/3/1 9:30',
  '20240301T093000',
  '01.03.2024 09:30',
  '1 Mar 2024 09:30:00',
  'March 1, 2024 9:30 AM',
  'Fri, 01 Mar 2024 09:30:00 GMT',
])('%s is one instant', (text) => {
  expect(parseValue(text, parseType('TIMESTAMP(3)'))).toBe(NINE_THIRTY);
});

test('a day past 12 tells the day from the month', () => {
  const type = parseType('DATE');
  expect(parseValue('25/03/2024', type)).toBe(parseValue('2024-03-25', type));
  expect(parseValue('03/25/2024', type)).toBe(parseValue('2024-03-25', type));
});

test.each([
  ['10.4', 'INT'],
  ['2147483648', 'INT'],
  ['1,000', 'INT'],
  ['', 'INT'],
  ['1.234', 'DECIMAL(4, 2)'],
  ['100', 'DECIMAL(4, 2)'],
  ['0x10', 'DOUBLE'],
  ['four', 'VARCHAR(3)'],
  ['01/03/2024', 'DATE'],
  ['2024-02-30', 'DATE'],
  ['2024-03-01 24:00:00', 'TIMESTAMP(3)'],
  ['2024-03-01 09:30:00.0001', 'TIMESTAMP(3)'],
  ['2024-03-01 09:30:00.5', 'TIMESTAMP(0)'],
])('%s does not fit %s', (text, type) => {
  expect(parseValue(text, parseType(type))).toBeUndefined();
});
