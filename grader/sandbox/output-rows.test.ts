import { describe, expect, it } from 'vitest';
import {
  arrayOf,
  BIGINT,
  BOOLEAN,
  DOUBLE,
  dataType,
  INT,
  mapOf,
  multisetOf,
  rowOf,
  STRING,
  TIMESTAMP,
  typeName,
} from '../model/types.ts';
import { operator, replay, rowsOf } from './testing/run.ts';

const MONEY = dataType('DECIMAL', 18, 2);
const ADDRESS = rowOf([
  { name: 'city', type: STRING },
  { name: 'zip', type: INT },
]);

async function emit(rows, types) {
  const columns = Object.entries(types).map(([name, type]) => ({ name, type }));
  const trace = await replay(operator(`for (const r of ${rows}) ctx.collect(r)`), undefined, { columns });
  return { columns: trace.columns.map(({ name, type }) => `${name} ${typeName(type)}`), rows: rowsOf(trace) };
}

describe('an emitted value', () => {
  it.each([
    ['1.005', MONEY, '1.01'],
    ['-1.005', MONEY, '-1.01'],
    ['1.15 * 1.1', MONEY, '1.27'],
    ['1.004999', MONEY, '1.00'],
    ['1e-9', MONEY, '0.00'],
    ['1234567890.123456', dataType('DECIMAL', 18, 6), '1234567890.123456'],
    ['"1234567890123456.78"', MONEY, '1234567890123456.78'],
    ['"9007199254740993"', BIGINT, '9007199254740993'],
    ['9007199254740993n', BIGINT, '9007199254740993'],
    ['9007199254740991', BIGINT, 9007199254740991],
    ['0.1 * 3 * 100', INT, 30],
    ['-0', INT, 0],
    ['0.1 + 0.2', DOUBLE, 0.30000000000000004],
    ['undefined', INT, null],
    ['false', BOOLEAN, false],
    ['1000', TIMESTAMP, '1970-01-01 00:00:01.000'],
    ['new Date(1000)', TIMESTAMP, '1970-01-01 00:00:01.000'],
    ['new Date(1000).toISOString()', TIMESTAMP, '1970-01-01 00:00:01.000'],
    ['1709283600000.123', dataType('TIMESTAMP', 6), '2024-03-01 09:00:00.000123'],
    ['1000.001', dataType('TIMESTAMP', 6), '1970-01-01 00:00:01.000001'],
    ['[1.005, null]', arrayOf(MONEY), ['1.01', null]],
    ['{ Zip: 1, city: "Oslo" }', ADDRESS, ['Oslo', 1]],
    ['["Oslo", 1]', ADDRESS, ['Oslo', 1]],
    ['{ 7: [true] }', mapOf(INT, arrayOf(BOOLEAN)), { 7: [true] }],
    ['new Map([[7, 2]])', multisetOf(INT), { 7: 2 }],
    ['86400000', dataType('DATE'), '1970-01-02'],
  ])('%s fits its column', async (value, type, expected) => {
    expect(await emit(`[{ c: ${value} }]`, { c: type })).toEqual({
      columns: [`c ${typeName(type)}`],
      rows: [[expected]],
    });
  });

  it.each([
    ['10.4', INT, 'DOUBLE', 10.4],
    ['2 ** 31', INT, 'BIGINT', 2 ** 31],
    ['NaN', MONEY, 'DOUBLE', 'NaN'],
    ['"many"', INT, 'STRING', 'many'],
    ['""', INT, 'STRING', ''],
    ['true', INT, 'BOOLEAN', true],
    ['7', STRING, 'BIGINT', 7],
    ['Infinity', TIMESTAMP, 'DOUBLE', 'Infinity'],
  ])('%s does not fit, and gives the column its own type', async (value, type, actual, expected) => {
    expect(await emit(`[{ c: ${value} }]`, { c: type })).toEqual({ columns: [`c ${actual}`], rows: [[expected]] });
  });
});

it.each([
  ['["a"]', arrayOf(INT)],
  ['{ city: "Oslo" }', ADDRESS],
  ['[1]', INT],
])('the nested value %s does not fit, and is refused with its column', async (value, type) => {
  await expect(emit(`[{ c: ${value} }]`, { c: type })).rejects.toThrow(`does not fit ${typeName(type)}`);
});

describe("an operator's columns", () => {
  it('match by name, in any order or case', async () => {
    expect((await emit('[{ Q: 2, p: 1 }]', { p: INT, q: INT })).rows).toEqual([[1, 2]]);
  });

  it.each([
    ['[]', ['p INT', 'q INT']],
    ['[{ p: 1, q: 2 }, { p: 1 }]', ['p INT']],
    ['[{ p: 1, q: 2 }, { p: 1, q: 2, r: "x" }]', ['p INT', 'q INT', 'r STRING']],
    ['[{ p: 1, q: 2, Q: 2 }]', ['p INT', 'q INT', 'Q BIGINT']],
  ])('are those of the rows %s', async (rows, expected) => {
    expect((await emit(rows, { p: INT, q: INT })).columns).toEqual(expected);
  });
});
