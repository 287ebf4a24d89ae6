import { expect, it } from 'vitest';
import { a, operator, prepare } from '../sandbox/testing/run.ts';
import { checkFailover } from './failover.ts';

const scenario = { name: 'twice', origin: 'written', disorder: false, events: [a('x', 1), a('x', 2)] };

async function check(body, options) {
  const program = await prepare(operator(body, options));
  return checkFailover(program, scenario, await program.replay(scenario.events));
}

it('fails a count in a module variable, and says where the replays part', async () => {
  const [finding] = await check('ctx.collect({ n: ++n })', { top: 'let n = 0' });
  expect(finding).toMatchObject({ code: 'lost-on-restart', event: 2 });
  expect(finding.message).toContain('At event 2 it emits +I(2); restarted after each event, it emits +I(1).');
});

it('fails a count in a field of the operator', async () => {
  expect(await check('ctx.collect({ n: (this.n = (this.n ?? 0) + 1) })')).toHaveLength(1);
});

it('reports a crash that only a restart causes, at its line', async () => {
  const options = { top: 'let last', onTimer: 'ctx.collect({ v: last.v })' };
  const findings = await check('last = row; ctx.registerEventTimeTimer(9)', options);
  expect(findings).toMatchObject([{ code: 'lost-on-restart', line: 4 }]);
});

it('passes constants, caches, counters for the log and random ids', async () => {
  const top = 'const SALT = Math.random(); const squares = new Map(); let calls = 0;';
  const body = `if (!squares.has(row.v)) squares.set(row.v, row.v ** 2);
    console.log(++calls, Math.random(), Date.now());
    const rows = ctx.mapState('rows'); rows.put(Math.random() + SALT, row);
    ctx.collect({ square: squares.get(row.v), n: rows.entries().length });`;
  expect(await check(body, { top })).toEqual([]);
});
