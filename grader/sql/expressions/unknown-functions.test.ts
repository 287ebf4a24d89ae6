import { expect, test } from 'vitest';
import { Unsupported } from '../../model/errors.ts';
import { plan, refusalOf } from '../testing/plan.ts';
import { fixture } from './testing/bind.ts';
import { LACKING_FUNCTIONS } from './unknown-functions.ts';

/** Flink 2.2.0's names for SQL: the functions of `FlinkSqlOperatorTable`, and the upper-case ones of SHOW FUNCTIONS. */
const names = fixture('flink-functions.txt').trim().split('\n');

function codeOf(sql) {
  try {
    plan(sql);
  } catch (error) {
    return error.code;
  }
}

test("no function of Flink's is called unknown", () => {
  expect(names.length).toBeGreaterThan(200);
  expect(names.filter((name) => codeOf(`SELECT ${name}(id) FROM orders`) === 'unknown-function')).toEqual([]);
  expect(codeOf('SELECT NO_SUCH(id) FROM orders')).toBe('unknown-function');
});

test.each(LACKING_FUNCTIONS)("%s is Flink's, and our gap", (name) => {
  expect(names).toContain(name);
  expect(refusalOf(`SELECT ${name}(id) FROM orders`)).toBeInstanceOf(Unsupported);
});
