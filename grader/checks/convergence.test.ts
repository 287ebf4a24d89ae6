import { expect, test } from 'vitest';
import { COUNT_SPEC, specWith } from '../course/testing/specs.ts';
import { checkConvergence } from './convergence.ts';
import { traceOf } from './testing/traces.ts';

const check = (steps, outline, spec = specWith()) => checkConvergence(spec, spec.scenarios[0], traceOf(steps, outline));
const atEnd = (changes) => ['', '', '', changes];

test('only the folded result counts', async () => {
  expect(await check(['+I(y,1)', '+I(x,1)', '-D(x,1) +U(x,2)', ''])).toEqual([]);
});

test('an upsert sink folds by its key', async () => {
  const steps = ['+I(x,1)', '+I(y,1)', '+U(x,2)', ''];
  expect(await check(steps, { sink: { upsert: true, primaryKey: ['name'] } })).toEqual([]);
  expect(await check(steps)).toMatchObject([{ rows: { extra: [['x', 1]] } }]);
});

test('missing, extra and changed rows are told apart, and duplicates count', async () => {
  const [{ rows }] = await check(atEnd('+I(x,3) +I(z,5)'));
  expect(rows).toEqual({
    columns: ['name', 'n'],
    missing: [['y', 1]],
    extra: [['z', 5]],
    changed: [{ expected: ['x', 2], actual: ['x', 3] }],
  });
  expect(await check(atEnd('+I(x,2) +I(y,1) +I(y,1)'))).toMatchObject([{ rows: { extra: [['y', 1]] } }]);
});

test('past a hundred changed rows, the rest are counted and not taken for missing ones', async () => {
  const spec = specWith({ batch: 'SELECT range::VARCHAR AS name, 1 AS n FROM range(300)' });
  const changes = Array.from({ length: 300 }, (_, index) => `+I(${299 - index},2)`).join(' ');
  const [{ rows }] = await check(atEnd(changes), {}, spec);
  expect(rows).toMatchObject({ changed: { length: 100 }, missing: [], extra: [], omitted: 200 });
});

test('every-event names the first event after which the result is wrong', async () => {
  const spec = specWith({ output: { ...COUNT_SPEC.output, converge: 'every-event' } });
  expect(await check(['+I(x,1)', '+I(y,1)', '-U(x,1) +U(x,2)', ''], {}, spec)).toEqual([]);
  expect(await check(['+I(x,1)', '', '+I(y,1) -U(x,1) +U(x,2)', ''], {}, spec)).toMatchObject([{ event: 2 }]);
  expect(await check(['+I(x,1)', '+I(y,1)', '-U(x,1) +U(x,2)', '+I(z,1)'], {}, spec)).toMatchObject([{ event: 'end' }]);
});

test('columns match by name, in any order or letter case', async () => {
  expect(await check(atEnd('+I(2,x) +I(1,y)'), { columns: { N: 'INT', Name: 'CHAR(1)' } })).toEqual([]);
});

test.each([
  [{ name: 'STRING', EXPR$1: 'BIGINT' }, '`n` is missing and `EXPR$1` is extra (name an expression with AS)'],
  [{ name: 'STRING', n: 'BIGINT', N: 'BIGINT' }, '`n` is repeated'],
  [{ name: 'STRING', n: 'STRING' }, '`n` is STRING'],
])('the columns %j fail, even with no row', async (columns, message) => {
  expect(await check(atEnd(''), { columns })).toEqual([
    { code: 'wrong-columns', message: expect.stringContaining(message) },
  ]);
});

test.each([
  ['DECIMAL(9, 2)', '1.005', 'DECIMAL(9, 4)', '1.0149', true],
  ['DECIMAL(9, 2)', '1.005', 'DECIMAL(9, 4)', '1.0049', false],
  ['DECIMAL(9, 2)', '-1.005', 'DOUBLE', '-1.01', true],
  ['DECIMAL(9, 2)', '0.145::DOUBLE * 3', 'DECIMAL(9, 3)', '0.435', true],
  ['INT', '10', 'DECIMAL(9, 2)', '10.00', true],
  ['INT', '10', 'DECIMAL(9, 2)', '10.40', false],
  ['INT', '10', 'DOUBLE', '10.4', false],
  ['INT', '10.4', 'INT', '10', false],
  ['BIGINT', '9007199254740993', 'BIGINT', '9007199254740992', false],
  ['BIGINT', '9007199254740993::HUGEINT', 'DECIMAL(38, 1)', '9007199254740993', true],
  ['DOUBLE', '1000000', 'DOUBLE', '1000000.0009', true],
  ['DOUBLE', '1000000', 'DOUBLE', '1000000.0011', false],
  ['DOUBLE', '1e-12', 'DOUBLE', '2e-12', false],
  ['DOUBLE', '0', 'DOUBLE', '2.7e-17', true],
  ['DOUBLE', '1', 'DOUBLE', 'Infinity', false],
  ['DOUBLE', '0', 'DOUBLE', 'NULL', false],
  ['STRING', 'NULL', 'STRING', 'NULL', true],
  ['TIMESTAMP(3)', "DATE '2024-03-01'", 'TIMESTAMP_LTZ(3)', '2024-03-01 00:00', true],
  ['DATE', "DATE '2024-03-01'", 'TIMESTAMP(3)', '2024-03-01 09:00', false],
])('at %s, %s and the %s %s agree: %s', async (declared, expression, type, value, agree) => {
  const spec = specWith({ batch: `SELECT ${expression} AS v`, output: { mode: 'updating', columns: { v: declared } } });
  const findings = await check(atEnd(`+I(${value})`), { columns: { v: type } }, spec);
  expect(findings.map(({ code }) => code)).toEqual(agree ? [] : ['wrong-rows']);
});
