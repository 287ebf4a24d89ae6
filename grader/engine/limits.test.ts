import { expect, test } from 'vitest';
import { LimitExceeded } from '../model/errors.ts';
import { replaySql } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';
import { mayStall } from './time-limit.ts';

const events = [1, 2, 3, 4].map((id) => row('orders', id, 'x', id));
const joins = Array.from({ length: 29 }, (_, i) => `JOIN orders o${i} ON o${i}.k = o.k`).join(' ');
const tinySlide = "INTERVAL '0.001' SECOND, INTERVAL '1' DAY";

test.each([
  ['a join of 30 tables', `SELECT * FROM orders o ${joins}`, 'work-limit'],
  ['long texts', `SELECT REPEAT(k, 900000) FROM TABLE(HOP(TABLE orders, DESCRIPTOR(t), ${tinySlide}))`, 'work-limit'],
  ['a tiny slide', `SELECT id FROM TABLE(HOP(TABLE orders, DESCRIPTOR(t), ${tinySlide}))`, 'output-limit'],
  ['a tiny slide in the older syntax', `SELECT COUNT(*) FROM orders GROUP BY HOP(t, ${tinySlide})`, 'state-limit'],
])('%s passes a limit', async (_, sql, code) => {
  const failure = await replaySql({ tables, events, sql }).catch((error) => error);
  expect(failure).toBeInstanceOf(LimitExceeded);
  expect(failure.code).toBe(code);
});

test('the time limit stops a pattern that backtracks', async () => {
  const sql = "SELECT id FROM orders WHERE REGEXP(REPEAT(k, 60) || '!', '^(x+)+$')";
  await expect(replaySql({ tables, events, sql })).rejects.toMatchObject({ code: 'time-limit' });
});

test.each([
  ["SELECT k FROM orders WHERE k SIMILAR TO '(a+)+'", true],
  ['SELECT SHA256(repeat(k, 900000)) FROM orders', true],
  ['SELECT UPPER(CAST(k AS CHAR (900000))) FROM orders', true],
  [`SELECT ${'id / 3.0 + '.repeat(1000)} 1 FROM orders`, true],
  ['SELECT INSTR(k, k) FROM (SELECT k || k AS k FROM orders)', true],
  ['SELECT UPPER(k), SUM(id) FROM orders GROUP BY k', false],
])('a watchdog is set only where one row may take long (%#)', (sql, expected) => {
  expect(mayStall(sql)).toBe(expected);
});
