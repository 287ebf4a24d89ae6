import { expect, test } from 'vitest';
import { readReplaySpec } from '../course/read-spec.ts';
import { submissionFrom } from '../course/submission.ts';
import { row, tables } from '../engine/testing/tables.ts';
import { withProgram } from '../grading/engines.ts';
import { originOf } from './origin.ts';

const events = [
  row('rates', 7, 'a', 0),
  row('orders', 1, 'a', 1),
  row('orders', 2, 'b', 2),
  row('rates', 8, 'a', 3, '+U'),
  row('orders', 3, 'a', 4),
  row('orders', 4, 'c', 30),
  row('orders', 5, 'a', 5),
];
const spec = readReplaySpec(
  JSON.stringify({ version: 1, accepts: ['sql', 'ts'], tables, scenarios: [{ name: 'test', events }] }),
);

const COUNTER = `export default {
  keyBy: { orders: (order) => order.k },
  processElement(_, ctx) {
    const n = ctx.valueState('n');
    n.update((n.value() ?? 0) + 1);
    ctx.collect({ n: n.value() });
  },
};`;
const WINDOWS = `SELECT k, COUNT(*) FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(t), INTERVAL '10' SECOND))
  WHERE k = 'a' GROUP BY k, window_start, window_end`;
const TEMPORAL = 'SELECT o.id, r.id FROM orders o JOIN rates FOR SYSTEM_TIME AS OF o.t r ON o.k = r.k';

test.each([
  ['a count, from its group', 'a.sql', 'SELECT k, COUNT(*) FROM orders GROUP BY k', 7, 1, [2, 5, 7]],
  ['a window, and not from the row that closed it', 'a.sql', WINDOWS, 6, 0, [2, 5]],
  ['a joined row, from the version in force', 'a.sql', TEMPORAL, 4, 0, [1, 2]],
  ['a row at the end of input', 'a.sql', TEMPORAL, 8, 0, [4, 5]],
  ["an operator's row", 'a.ts', COUNTER, 5, 0, [2, 5]],
])('%s', async (_, file, text, step, change, origin) => {
  const found = withProgram(spec, submissionFrom(file, text), 'reference', (program) =>
    originOf(program, spec.scenarios[0].events, step, change),
  );
  expect(await found).toEqual(origin);
});
