import { describe, expect, it } from 'vitest';
import { CLOCK_START } from '../model/table.ts';
import { a, b, logsOf, operator, replay, rowsOf, wait, watermark } from './testing/run.ts';

const BOTH = '{ a: (row) => row.k, b: (row) => row.k }';
const logsByStep = async (text, events) => (await replay(text, events)).steps.map(({ logs = [] }) => logs);

describe('rows and keys', () => {
  it('gives each event its changes, and ignores the tables that keyBy does not name', async () => {
    const { steps } = await replay(operator('ctx.collect({ v: row.v }, kind)'), [
      a('x', 1, 5),
      b('x', 2, 50),
      { ...a('x', 3, 6), kind: '-U' },
    ]);
    expect(steps).toEqual([
      { event: 1, changes: [{ kind: '+I', row: [1n] }], watermarks: { a: 5 } },
      { event: 2, changes: [], watermarks: { a: 5 } },
      { event: 3, changes: [{ kind: '-U', row: [3n] }], watermarks: { a: 6 } },
      { event: 'end', changes: [], watermarks: { a: Infinity } },
    ]);
  });

  it('gives numeric types as numbers, and times as epoch milliseconds', async () => {
    const text = operator('console.log(row, ctx.timestamp)', { keyBy: '{ typed: () => 0 }' });
    const event = (row) => ({ type: 'row', table: 'typed', kind: '+I', row });
    expect(await logsOf(text, [event([-110n, 7n, Number.NaN, 1]), event([null, null, 0.5, null])])).toEqual([
      '{ price: -1.1, big: 7, ratio: NaN, day: 86400000 } null',
      '{ price: null, big: null, ratio: 0.5, day: null } null',
    ]);
  });

  it('keeps any text as it is', async () => {
    const text = 'a\0b\n"{"$$":\\ 😀 \ud800';
    const body = `const s = ctx.valueState(row.k); s.update([row.k]); ctx.collect({ k: s.value()[0], key: ctx.key })`;
    expect(rowsOf(await replay(operator(body), [a(text)]))).toEqual([[text, text]]);
  });

  it('compares keys by value', async () => {
    const top = `const keys = [1, '1', null, 'null', [1, 2], [1, 2], { p: 1, q: 2 }, { q: 2, p: 1 }, 0, -0, null];`;
    const body = `const n = ctx.valueState('n'); n.update((n.value() ?? 0) + 1); console.log(n.value())`;
    const events = Array.from({ length: 11 }, (_, index) => a('x', index));
    const logs = await logsOf(operator(body, { top, keyBy: '{ a: (row) => keys[row.v] }' }), events);
    expect(logs.join('')).toBe('11111212122');
  });

  it('finishes an async handler before the next event', async () => {
    const text = `const start = await Promise.resolve(10);
      export default { keyBy: { a: (row) => row.k }, async processElement({ row }, ctx) {
        await null; ctx.collect({ key: ctx.key, v: start + row.v }); } }`;
    const { steps } = await replay(text, [a('x', 1), a('y', 2)]);
    expect(steps.map(({ changes }) => changes.map(({ row }) => row))).toEqual([[['x', 11n]], [['y', 12n]], []]);
  });
});

describe('timers', () => {
  const onTimer = 'console.log(ctx.key, time, ctx.timestamp, ctx.currentWatermark)';
  const setAtV = operator('ctx.registerEventTimeTimer(row.v)', { onTimer });

  it('fire once for each key and time, in time order, when the watermark reaches them', async () => {
    const events = [a('x', 30), a('y', 20), a('x', 20), a('x', 20), watermark('a', 19), watermark('a', 20)];
    expect((await logsByStep(setAtV, events)).slice(4)).toEqual([
      [],
      ['y 20 20 20', 'x 20 20 20'],
      ['x 30 30 Infinity'],
    ]);
  });

  it('wait for the next rise of the watermark if they are set behind it', async () => {
    const events = [watermark('a', 50), a('x', 10, 10), watermark('a', 50), watermark('a', 51)];
    expect(await logsByStep(setAtV, events)).toEqual([[], [], [], ['x 10 10 51'], []]);
  });

  it('fire in the same rise if a timer sets them', async () => {
    const text = operator('ctx.registerEventTimeTimer(1)', {
      onTimer: 'console.log(time); if (time < 3) ctx.registerEventTimeTimer(time + 1)',
    });
    expect(await logsByStep(text, [a('x', 0, 2)])).toEqual([['1', '2'], ['3']]);
  });

  it('are deleted for the current key alone', async () => {
    const text = operator('row.v ? ctx.deleteEventTimeTimer(9) : ctx.registerEventTimeTimer(9)', { onTimer });
    expect(await logsOf(text, [a('x'), a('y'), a('z'), a('y', 1), a('w', 1)])).toEqual([
      'x 9 9 Infinity',
      'z 9 9 Infinity',
    ]);
  });

  it('go by the lower watermark, which follows behind each row', async () => {
    const text = operator('console.log(ctx.currentWatermark); ctx.registerEventTimeTimer(ctx.timestamp)', {
      keyBy: BOTH,
      onTimer: 'console.log("timer", time)',
    });
    expect(await logsByStep(text, [a('x', 0, 100), b('x', 0, 105), b('x', 0, 110)])).toEqual([
      ['-Infinity'],
      ['-Infinity'],
      ['95', 'timer 100'],
      ['timer 105', 'timer 110'],
    ]);
  });
});

describe('processing-time timers', () => {
  const onTimer = `console.log(ctx.key, ctx.timeDomain, time - ${CLOCK_START}, ctx.currentProcessingTime - ${CLOCK_START})`;
  const setAfterV = operator('ctx.registerProcessingTimeTimer(ctx.currentProcessingTime + row.v)', { onTimer });

  it('fire as a wait passes them, with the clock at their time, and never at the end of input', async () => {
    const events = [a('x', 30), a('y', 20), a('y', 20), a('z', 41), wait(19), wait(21)];
    expect((await logsByStep(setAfterV, events)).slice(4)).toEqual([
      [],
      ['y PROCESSING_TIME 20 20', 'x PROCESSING_TIME 30 30'],
      [],
    ]);
  });

  it('fire right after the event if their time has come, and do not turn the clock back', async () => {
    expect(await logsByStep(setAfterV, [wait(9), a('x', -5)])).toEqual([[], ['x PROCESSING_TIME 4 9'], []]);
  });

  it('are apart from event time, can be deleted, and survive a restart', async () => {
    const body = `const time = Date.now() + 5; console.log(ctx.timeDomain);
      ctx.registerEventTimeTimer(time); ctx.registerProcessingTimeTimer(time);
      if (row.v) ctx.deleteProcessingTimeTimer(time)`;
    const events = [a('x'), a('y', 1), wait(5)];
    expect(await logsOf(operator(body, { onTimer }), events, { restartAfter: [1, 2] })).toEqual([
      'undefined',
      'undefined',
      'x PROCESSING_TIME 5 5',
      'x EVENT_TIME 5 5',
      'y EVENT_TIME 5 5',
    ]);
  });

  it("take Flink's spelling of the clock too", async () => {
    const body = 'console.log(ctx.currentProcessingTime(), ctx.currentProcessingTime + 1)';
    expect(await logsOf(operator(body))).toEqual([`${CLOCK_START} ${CLOCK_START + 1}`]);
  });

  it('can renew themselves within one wait, and see state expire on the way', async () => {
    const text = operator(
      "ctx.valueState('s', { ttl: '25ms' }).update(1); ctx.registerProcessingTimeTimer(Date.now() + 10)",
      {
        onTimer: "console.log(ctx.valueState('s').value()); ctx.registerProcessingTimeTimer(time + 10)",
      },
    );
    const { steps, state } = await replay(text, [a(), wait(35)], { measureStateAfter: [2] });
    expect([steps[1].logs, state[0].sizes]).toEqual([['1', '1', 'undefined'], { 'processing-time timers': 1 }]);
  });
});

describe('a replay', () => {
  it('ends its input where `until` says so', async () => {
    const text = operator("ctx.listState('l').add(1); ctx.registerEventTimeTimer(9)", { onTimer: 'ctx.collect({})' });
    const options = { measureStateAfter: [1, 2, 3], until: (samples) => samples.length === 2 };
    const { steps } = await replay(text, [a(), a(), a()], options);
    expect(steps.map(({ event, changes }) => `${event}: ${changes.length}`)).toEqual(['1: 0', '2: 0', 'end: 1']);
  });

  it('shows state, timers and evictions when it is inspected', async () => {
    const body = `ctx.valueState('v').update({ at: new Date(0), ids: new Set([1n]) }); ctx.registerEventTimeTimer(9);
      ctx.mapState('m', { ttl: '1s' }).put([row.k], 'y'); ctx.registerProcessingTimeTimer(Infinity)`;
    const { steps } = await replay(operator(body), [a(), wait(1000)], { inspect: true });
    const expiring = { state: 'map state "m"', key: 'x', value: "[ 'x' ] => y", expires: CLOCK_START + 1000 };
    expect(steps[0].operators).toEqual([
      {
        id: 1,
        watermark: 0,
        entries: [
          { state: 'value state "v"', key: 'x', value: '{ at: 1970-01-01T00:00:00.000Z, ids: Set { 1n } }' },
          expiring,
        ],
        timers: [
          { time: 9, key: 'x' },
          { time: Infinity, key: 'x', processingTime: true },
        ],
      },
    ]);
    expect(steps[1].evicted).toEqual([{ operator: 1, ...expiring }]);
  });

  it('counts what it does not show', async () => {
    const body = `for (let i = 1; i <= 60; i++) { ctx.listState('l', { ttl: '1s' }).add(i); ctx.registerEventTimeTimer(i); }`;
    const [first, second] = (await replay(operator(body), [a(), wait(1000)], { inspect: true })).steps;
    expect(first.operators[0]).toMatchObject({ omittedEntries: 10, omittedTimers: 10 });
    expect([second.evicted.length, second.omittedEvictions]).toEqual([50, 10]);
  });
});

describe('a restart', () => {
  it('keeps state, timers and the watermark, and nothing of the module', async () => {
    const body = `const n = ctx.valueState('n'); n.update((n.value() ?? 0) + 1); ctx.registerEventTimeTimer(99);
      console.log(n.value(), ++count, globalThis.seen = (globalThis.seen ?? 0) + 1, ctx.currentWatermark)`;
    const text = operator(body, { top: 'let count = 0', onTimer: 'console.log("timer")' });
    expect(await logsOf(text, [a(), a(), a()], { restartAfter: [2] })).toEqual([
      '1 1 1 -Infinity',
      '2 2 2 0',
      '3 1 1 0',
      'timer',
    ]);
  });
});

describe('the log', () => {
  it('stands beside its event, with the top level at the first', async () => {
    const text = operator('console.warn("row", [row.v, { m: new Map([[1n, new Set(["s"])]]) }])', {
      top: 'console.log("loaded")',
    });
    expect(await logsByStep(text, [wait(1), a()])).toEqual([
      ['loaded'],
      ["row [ 0, { m: Map { 1n => Set { 's' } } } ]"],
      [],
    ]);
  });

  it('takes every method of the standard console, so that none fails a right answer', async () => {
    const names = `assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd info log table
      time timeEnd timeLog trace warn`.split(/\s+/);
    const logs = await logsOf(operator(names.map((name) => `console.${name}('${name}');`).join(' ')));
    expect(logs.join(' ')).toBe('debug dir dirxml error group groupCollapsed info log table trace warn');
  });

  it('is cut at its caps', async () => {
    const events = Array.from({ length: 12 }, () => a());
    const logs = await logsByStep(operator('for (let i = 0; i < 25; i++) console.log("x".repeat(9999))'), events);
    expect(logs.map((lines) => lines.length)).toEqual([...Array(10).fill(21), 0, 0, 0]);
    expect(logs[0][0]).toHaveLength(501);
    expect([logs[0][20], logs[9][20]]).toEqual(['… and 5 more, not shown', '… the rest of the log is not shown']);
  });
});
