import { expect, test } from 'vitest';
import { typeName } from '../../model/types.ts';
import { parseType } from '../syntax/parse.ts';
import { commonType, isAssignable } from './cast.ts';

test.each([
  ['INT', 'BIGINT', 'BIGINT'],
  ['INT', 'DECIMAL(10, 2)', 'DECIMAL(12, 2)'],
  ['FLOAT', 'DECIMAL(10, 2)', 'DOUBLE'],
  ['CHAR(1)', 'CHAR(3)', 'VARCHAR(3)'],
  ['TIMESTAMP(0)', 'TIMESTAMP(3)', 'TIMESTAMP(3)'],
  ['INT', 'STRING', undefined],
])('%s and %s meet in %s', (a, b, expected) => {
  const common = commonType([parseType(a), parseType(b)]);
  expect(common && typeName(common)).toBe(expected);
});

test.each([
  ['INT', 'BIGINT', true],
  ['BIGINT', 'INT', false],
  ['DOUBLE', 'DECIMAL(10, 2)', true],
  ['DECIMAL(10, 2)', 'BIGINT', false],
  ['DOUBLE', 'FLOAT', false],
  ['STRING', 'VARCHAR(3)', true],
  ['INT', 'STRING', false],
  ['TIMESTAMP_LTZ(3)', 'TIMESTAMP(3)', true],
  ['DATE', 'TIMESTAMP(3)', false],
])('%s can be written into %s: %s', (from, to, expected) => {
  expect(isAssignable(parseType(from), parseType(to))).toBe(expected);
});
