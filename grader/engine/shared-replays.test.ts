import { expect, test } from 'vitest';
import { readReplaySpec } from '../course/read-spec.ts';
import { OutOfBudget } from '../model/errors.ts';
import { referenceEngine } from './reference-engine.ts';
import { shareReplaysOn } from './shared-replays.ts';
import { changesOf } from './testing/replay-sql.ts';
import { row, tables } from './testing/tables.ts';

const COUNT = 'SELECT k, COUNT(*) AS n FROM orders WHERE id > 1 GROUP BY k';

function sharing() {
  const rows = [1, 2, 3, 4].map((id) => row('orders', id, 'a'));
  const spec = readReplaySpec(JSON.stringify({ version: 1, tables, scenarios: [{ name: 'test', events: rows }] }));
  shareReplaysOn(spec.tables);
  const all = spec.scenarios[0].events;
  const run = async (text, options = {}, events = all) => {
    const program = await referenceEngine.prepare({ text, file: 'submission.sql', tables: spec.tables });
    const trace = await program.replay(events, options);
    return { ...trace, spent: program.budget.spent, left: program.budget.left };
  };
  return { run, all };
}

test('another spelling of a plan gets its replay, at the same cost', async () => {
  const { run } = sharing();
  const [first, second] = [await run(COUNT), await run(`-- Mine\n${COUNT.replaceAll(' ', '\n ').toLowerCase()};`)];
  expect(second.steps).toBe(first.steps);
  expect([second.spent, second.left]).toEqual([first.spent, first.left]);
});

test.each([
  ['a constant', COUNT.replace('> 1', '> 2')],
  ['a comparison', COUNT.replace('>', '>=')],
  ['a name', COUNT.replace('AS n', 'AS m')],
  ['a table', COUNT.replace('orders', 'payments')],
  ['a setting', `SET 'table.exec.state.ttl' = '1 h'; ${COUNT}`],
])('a plan that differs in %s is replayed', async (_, text) => {
  const { run } = sharing();
  expect((await run(COUNT)).steps).not.toBe((await run(text)).steps);
});

test('other events are replayed', async () => {
  const { run, all } = sharing();
  await run(COUNT);
  expect(changesOf(await run(COUNT, {}, all.toSpliced(2, 1)))).toEqual(['2: +I a,1', '3: -U a,1', '3: +U a,2']);
  expect(changesOf(await run(COUNT, {}, all.toReversed()))[0]).toBe('1: +I a,1');
});

test('state is measured under the lines of each text, and for as long as each caller asks', async () => {
  const { run } = sharing();
  const upTo = (count) => ({ measureStateAfter: [1, 2, 3], until: (samples) => samples.length === count });
  for (const count of [2, 2, 1, 3, 2]) expect((await run(COUNT, upTo(count))).state).toHaveLength(count);
  expect(Object.keys((await run(`\n\n${COUNT}`, upTo(2))).state[1].sizes).join()).toContain('line 3');
});

test('a shared replay still runs out of steps', async () => {
  const { run } = sharing();
  const { spent } = await run(COUNT);
  await expect(run(COUNT, { maxSteps: spent - 1 })).rejects.toThrow(OutOfBudget);
});
