import { expect, test } from 'vitest';
import { readReplaySpec } from '../course/read-spec.ts';
import { shareReplaysOn } from '../engine/shared-replays.ts';
import { sandboxEngine } from './sandbox-engine.ts';

const COUNTER = `let seen = 0;
export default { keyBy: { t: (row) => row.k }, processElement(_, ctx) { ctx.collect({ n: ++seen }); } };`;

function sharing() {
  const events = ['a', 'b'].map((k) => ({ table: 't', row: [k] }));
  const { tables, scenarios } = readReplaySpec(
    JSON.stringify({ version: 1, tables: { t: { columns: { k: 'STRING' } } }, scenarios: [{ name: 'two', events }] }),
  );
  shareReplaysOn(tables);
  return async (text, options, file = 'one.ts') => {
    const program = await sandboxEngine.prepare({ text, file, tables });
    const { steps, columns } = await program.replay(scenarios[0].events, options);
    const counts = steps.flatMap(({ changes }) => changes.map(({ row }) => Number(row[0])));
    return { steps, counts, rest: [columns, program.budget.spent, program.budget.left] };
  };
}

test('an operator with other comments, types and file name gets the same replay, at the same cost', async () => {
  const run = sharing();
  const first = await run(COUNTER);
  const second = await run(`// Mine\n${COUNTER.replace('seen =', 'seen: number =')}`, {}, 'two.ts');
  expect(second.steps).toBe(first.steps);
  expect(second.rest).toEqual(first.rest);
});

test('other code, and a replay with restarts, are run anew', async () => {
  const run = sharing();
  expect((await run(COUNTER)).counts).toEqual([1, 2]);
  expect((await run(COUNTER.replace('= 0', '= 5'))).counts).toEqual([6, 7]);
  expect((await run(COUNTER, { restartAfter: [1] })).counts).toEqual([1, 1]);
});
