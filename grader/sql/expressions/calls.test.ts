import { describe, expect, test } from 'vitest';
import { LimitExceeded, Unsupported } from '../../model/errors.ts';
import { TIMESTAMP } from '../../model/types.ts';
import { call } from './calls.ts';
import { explicitCast } from './cast.ts';
import { compile } from './compile.ts';
import { column } from './expr.ts';
import { inTimeZone } from './local-time.ts';
import { bind, jsonLines, ROWS } from './testing/bind.ts';
import { CLOCK, scalarOutcome } from './testing/outcome.ts';

/** Recorded on Flink 2.2.0: an expression, then its type and its value in each row of table.json, or `invalid`. */
const recorded = jsonLines('scalars.jsonl');

const run = (sql) => compile(bind(sql))(ROWS[0], CLOCK);

test.each(recorded)('%s', (sql, ...outcome) => {
  expect(scalarOutcome(sql)).toEqual(outcome);
});

test.each(jsonLines('zones.jsonl'))('%s in %s', (sql, zone, ...outcome) => {
  expect(scalarOutcome(sql, zone)).toEqual(outcome);
});

test('typing a typed call again changes nothing', () => {
  const calls = (expr) => (expr.kind === 'call' ? [expr, ...expr.args.flatMap(calls)] : []);
  const typed = recorded.filter(([, type]) => type !== 'invalid').flatMap(([sql]) => calls(bind(sql)));
  for (const expr of typed.filter(({ name }) => !name.endsWith('CAST'))) {
    expect(call(expr.name, expr.args)).toEqual(expr);
  }
});

test.each([
  ['j + 1', false],
  ['i + 1', true],
  ['i IS NULL', false],
  ['COALESCE(i, 0)', false],
  ['COALESCE(i, b)', true],
  ['CASE WHEN p THEN 1 ELSE 0 END', false],
  ['CASE WHEN j > 1 THEN 1 END', true],
  ["SUBSTRING('abc', j)", true],
  ['TRY_CAST(j AS BIGINT)', true],
])('%s is nullable: %s', (sql, nullable) => {
  expect(bind(sql).type.nullable).toBe(nullable);
});

describe('a refusal', () => {
  test.each([
    ["DATE_TRUNC('hour', ts)", 'batch-date-trunc', 'FLOOR(time TO HOUR)'],
    ["MAP('a', 1)", 'batch-constructor', 'square brackets'],
    ['ARRAY_LENGTH(ia)', 'batch-array-length', 'CARDINALITY'],
    ['NVL(i, 0)', 'batch-nvl', 'COALESCE'],
    ['UPER(s)', 'unknown-function', 'Did you mean UPPER?'],
    ['ts - ts', 'time-difference', 'TIMESTAMPDIFF'],
    ['ts + 5', 'time-plus-number', 'INTERVAL'],
    ['s + v', 'wrong-arguments', '||'],
    ['LPAD(s, 2)', 'wrong-arguments', 'it takes (text, int, text)'],
    ['i + NULL', 'untyped-null', 'CAST(NULL AS INT)'],
    ['CAST(ts AS BIGINT)', 'invalid-cast', 'UNIX_TIMESTAMP'],
    ["ts + INTERVAL '120' MINUTE", 'interval-precision', 'MINUTE(3)'],
    ['CURRENT_WATERMARK(ts)', 'not-a-time-attribute', 'WATERMARK'],
    ['CAST(s AS INT)', 'runtime-error', "'Hello World' cannot be CAST to INT"],
    ['i / (j - 2)', 'runtime-error', 'NULLIF'],
  ])('of %s says how to fix it', (sql, code, advice) => {
    expect(() => run(sql)).toThrow(expect.objectContaining({ code, message: expect.stringContaining(advice) }));
  });

  test.each([
    "PRINTF('%h', s)",
    "ENCODE(s, 'windows-1252')",
    'GROUP_ID()',
    "REGEXP(s, 'a++')",
    "TO_TIMESTAMP(s, 'QQQ')",
    "ts + INTERVAL '9000' YEAR(4)",
  ])('of %s is our gap, not a guess', (sql) => {
    expect(() => run(sql)).toThrow(Unsupported);
  });

  test.each([
    'REPEAT(s, 2000000000)',
    "LPAD(s, 2000000000, 'x')",
    'CAST(s AS CHAR(2000000000))',
    "REPLACE(REPEAT('a', 100000), 'a', REPEAT('b', 100000))",
    "REGEXP_REPLACE(REPEAT('a', 100000), 'a', REPEAT('b', 100000))",
  ])('of %s comes before the text is built', (sql) => {
    expect(() => run(sql)).toThrow(LimitExceeded);
  });
});

test('an expression that doubles at each level is refused', () => {
  expect(() => bind(`${'NULLIF('.repeat(40)}i${', 1)'.repeat(40)}`)).toThrow(LimitExceeded);
});

test.each([
  ['a type', `${'ROW('.repeat(60)}${Array(1000).fill('i').join()}${')'.repeat(60)}`],
  ['a value', 'ARRAY[REPEAT(s, 60000), REPEAT(s, 60000)]'],
])('%s that is nested past its limit is refused', (_, sql) => {
  expect(() => run(sql)).toThrow(LimitExceeded);
});

test('LIKE does not backtrack', () => {
  expect(run(`REPEAT('a', 10000) LIKE '${'%a'.repeat(50)}%b'`)).toBe(false);
});

test.each([
  ["IS_DECIMAL(REPEAT('1', 900000) || 'x')", false],
  ["CHAR_LENGTH(TRANSLATE(REPEAT('a', 500000), REPEAT('b', 500000), ''))", 500_000],
])('%s takes one pass over its text', (sql, value) => {
  expect(run(sql)).toBe(value);
});

describe('time attributes and clocks', () => {
  const rowtime = column(0, { ...TIMESTAMP, timeAttribute: 'rowtime' });

  test('only PROCTIME() gives a time attribute', () => {
    expect(bind('PROCTIME()').type.timeAttribute).toBe('proctime');
    expect(call('+', [rowtime, bind("INTERVAL '1' HOUR")]).type).toEqual(TIMESTAMP);
    expect(call('COALESCE', [rowtime, rowtime]).type).toEqual(TIMESTAMP);
    expect(explicitCast(rowtime, TIMESTAMP, { try: false }).type).toEqual(TIMESTAMP);
  });

  test('the current time is the virtual clock', () => {
    expect(run('CAST(NOW() AS STRING)')).toBe('2024-03-01 09:30:15.120');
    expect(run('CAST(CURRENT_DATE AS STRING)')).toBe('2024-03-01');
  });

  test('the local clock is that of the zone, and an instant is the same in any', () => {
    const inTokyo = (sql) => compile(inTimeZone(bind(sql), 'Asia/Tokyo'))([], CLOCK);
    expect(inTokyo('CAST(LOCALTIMESTAMP AS STRING)')).toBe('2024-03-01 18:30:15.120');
    expect(inTokyo('NOW()')).toBe(CLOCK.processingTime);
  });

  test('CURRENT_WATERMARK is NULL until there is one', () => {
    const evaluate = compile(call('CURRENT_WATERMARK', [rowtime]));
    expect(evaluate([0], CLOCK)).toBeNull();
    expect(evaluate([0], { ...CLOCK, watermark: 5 })).toBe(5);
  });
});
