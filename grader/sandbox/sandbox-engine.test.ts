import { afterEach, describe, expect, it, vi } from 'vitest';
import { LimitExceeded, OutOfBudget } from '../model/errors.ts';
import { ANSWER_STEPS } from '../model/limits.ts';
import { CLOCK_START } from '../model/table.ts';
import { a, errorOf, logsOf, operator, prepare, replay, rowsOf, wait } from './testing/run.ts';

const COUNT = `const n = ctx.listState('n'); n.add({ at: new Date(1) }); ctx.registerEventTimeTimer(9);
  ctx.collect({ key: ctx.key, n: n.get().length })`;

afterEach(() => vi.unstubAllEnvs());

describe('a runaway passes a limit, and the next operator runs as ever', () => {
  it.each([
    ['an endless loop', 'for (;;) {}', 'time-limit'],
    ['a loop that catches', 'for (;;) try { for (;;) {} } catch {}', 'time-limit'],
    ['a slow built-in', 'const big = Array(1e6).fill(0); for (;;) big.indexOf(-1)', 'time-limit'],
    ['a promise chain', 'const again = () => { Promise.resolve().then(again); }; again()', 'time-limit'],
    ['filling memory', 'const all = []; for (;;) all.push(new Uint8Array(1e6))', 'memory-limit'],
    [
      'filling memory, caught',
      'try { const all = []; for (;;) all.push(new Uint8Array(1e6)) } catch {}',
      'memory-limit',
    ],
    ['flooding the output', 'for (;;) ctx.collect({ v: 1 })', 'output-limit'],
    ['flooding it, caught', 'for (let i = 0; i < 20100; i++) try { ctx.collect({}) } catch {}', 'output-limit'],
    ['huge rows', 'const v = "x".repeat(1e6); for (;;) ctx.collect({ v })', 'output-limit'],
    ['flooding the log', 'for (;;) console.log("again")', 'log-limit'],
    ['endless recursion', 'const down = () => down() + 1; down()', 'stack-limit'],
    ['deep JSON', 'JSON.parse("[".repeat(1e5))', 'stack-limit'],
    ['a timer that renews itself', 'ctx.registerEventTimeTimer(1)', 'timer-limit'],
  ])('%s', async (_, body, code) => {
    const error = await errorOf(operator(body, { onTimer: 'ctx.registerEventTimeTimer(time + 1)' }));
    expect(error).toBeInstanceOf(LimitExceeded);
    expect(error.code).toBe(code);
    expect(rowsOf(await replay(operator(COUNT)))).toEqual([['x', 1]]);
  });

  it('filling state, whose keys count too', async () => {
    const text = operator('for (;;) ctx.listState("l").add(1)', { keyBy: '{ a: () => "k".repeat(1e5) }' });
    expect(await errorOf(text)).toMatchObject({ code: 'memory-limit', place: { line: 3 } });
  });

  it('at the top level too', async () => {
    await expect(prepare('\nwhile (true) {}')).rejects.toMatchObject({ code: 'time-limit' });
  });

  it('while heavy honest work does not', async () => {
    const body = `let sum = 0; for (let i = 0; i < 1e6; i++) sum += i;
      const depth = (n) => (n ? depth(n - 1) + 1 : 0); console.log(sum, depth(500), Array(1e6).fill(0).length)`;
    expect(await logsOf(operator(body))).toEqual(['499999500000 500 1000000']);
  });
});

describe('one budget pays for all replays', () => {
  const events = (count) => Array.from({ length: count }, (_, index) => a('x', index));

  it('and counts the same steps each time, for copying state too', async () => {
    const spentOn = async (count) => {
      const program = await prepare(operator("const l = ctx.listState('l'); l.add(row); l.get()"));
      await program.replay(events(count));
      return program.budget.spent;
    };
    const [short, again, long] = [await spentOn(100), await spentOn(100), await spentOn(400)];
    expect(again).toBe(short);
    expect(long).toBeGreaterThan(8 * short);
  });

  it('so work that is repeated after each restart is charged', async () => {
    const body = 'if (!warm) for (let i = 0; i < 1e5; i++) warm = true';
    const program = await prepare(operator(body, { top: 'let warm' }));
    const restartAfter = events(50).map((_, index) => index + 1);
    await program.replay(events(50), { maxSteps: 1e6 });
    await expect(program.replay(events(50), { maxSteps: 1e6, restartAfter })).rejects.toThrow(OutOfBudget);
    await expect(program.replay(events(1))).resolves.toBeDefined();
  });

  it('and an operator that scans hundreds of rows at each event loses none of it', async () => {
    const body = `const l = ctx.listState('l'); l.update([...l.get().filter(({ v }) => v > row.v - 500), row])`;
    const program = await prepare(operator(body));
    await program.replay(events(1000));
    expect(program.budget.left).toBeGreaterThan(ANSWER_STEPS.base - ANSWER_STEPS.perEvent);
  });
});

describe('an operator sees nothing of the world', () => {
  it('has no globals of Node', async () => {
    const body = `console.log(['process', 'require', 'fetch', 'std', 'os', 'performance', 'WebAssembly', 'host']
      .filter((name) => ctx.collect.constructor('return typeof ' + name)() !== 'undefined'))`;
    expect(await logsOf(operator(body))).toEqual(['[]']);
  });

  it('reads the virtual clock, in UTC', async () => {
    vi.stubEnv('TZ', 'Asia/Kolkata');
    expect(new Date(0).getHours()).toBe(5);
    const body = 'console.log(Date.now(), new Date().getHours(), new Date(1970, 0, 1).getTime())';
    expect(await logsOf(operator(body), [wait(5), a()])).toEqual([`${CLOCK_START + 5} 0 0`]);
  });

  it('draws the same random numbers on each replay, with or without restarts', async () => {
    const text = operator('console.log(Math.random())');
    const logs = await logsOf(text, [a(), a()]);
    expect(new Set(logs).size).toBe(2);
    expect(await logsOf(text, [a(), a()], { restartAfter: [1] })).toEqual(logs);
  });

  it('shares nothing with another replay or another operator, even at the same time', async () => {
    const body = 'ctx.collect({ n: Object.prototype.n = ({}.n ?? 0) + 1, size: big.length })';
    const small = await prepare(operator(body, { top: 'const big = []' }));
    const large = await prepare(operator(body, { top: 'const big = Array.from({ length: 1e5 }, String)' }));
    const traces = await Promise.all([small, large, small, large].map((program) => program.replay([a()])));
    expect(traces.map((trace) => rowsOf(trace).join())).toEqual(['1,0', '1,100000', '1,0', '1,100000']);
  });
});

it('patching built-ins changes neither the changes nor the sizes', async () => {
  const top = `const targets = [JSON, Object, Reflect, Array, Math, Array.prototype, String.prototype, Map.prototype,
      Function.prototype, Date.prototype, Number.prototype];
    const patches = targets.flatMap((target) => Reflect.ownKeys(target).map((name) => ({ target, name })));
    for (let i = 0; i < patches.length; i++) try { patches[i].target[patches[i].name] = () => 0; } catch {}
    Object.prototype.toJSON = () => 0;`;
  const run = (text) => replay(text, [a('x'), a('y'), a('x')], { measureStateAfter: [3] });
  expect(await run(operator(COUNT, { top }))).toEqual(await run(operator(COUNT)));
});
