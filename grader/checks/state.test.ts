import { describe, expect, test } from 'vitest';
import { referenceEngine } from '../engine/reference-engine.ts';
import { sandboxEngine } from '../sandbox/sandbox-engine.ts';
import { checkState } from './state.ts';
import { asOfOperator, asOfSpec } from './testing/as-of.ts';

/** STATE_SEEDS=100 runs every case on that many. */
const SEEDS = Array.from({ length: Number(process.env.STATE_SEEDS ?? 2) }, (_, index) => index + 1);

async function findings(spec, text, seed = 1) {
  const engine = text.includes('export default') ? sandboxEngine : referenceEngine;
  const task = { text, file: 'answer', tables: spec.tables, outputColumns: spec.output.columns };
  return checkState(
    spec,
    { text, language: engine === sandboxEngine ? 'ts' : 'sql' },
    await engine.prepare(task),
    seed,
  );
}

async function verdicts(spec, text) {
  const codes = new Set();
  for (const seed of SEEDS) codes.add((await findings(spec, text, seed))[0]?.code ?? 'passed');
  return [...codes];
}

const JOIN = 'SELECT o.order_id, r.rate FROM orders o LEFT JOIN rates';
const countsTimers = (then) =>
  `const n = (ctx.valueState('n').value() ?? 0) + 1; ctx.valueState('n').update(n); ${then}`;

describe('an as-of join', () => {
  const spec = asOfSpec();

  test.each([
    ['a temporal join', `${JOIN} FOR SYSTEM_TIME AS OF o.placed r ON o.currency = r.currency`],
    ['an operator that prunes', asOfOperator()],
    [
      'one that keeps a week to spare',
      asOfOperator({ prune: 'rates.update(known.filter((rate) => rate.since >= (inForce?.since ?? 0) - 6048e5));' }),
    ],
    [
      'one that prunes now and then',
      asOfOperator({
        prune: countsTimers('if (n % 7 === 0) rates.update(known.filter((r) => r.since >= (inForce?.since ?? 0)));'),
      }),
    ],
    ...[20, 50].map((most) => [
      `one that prunes past ${most} rates`,
      asOfOperator({
        prune: `if (known.length > ${most}) rates.update(known.filter((r) => r.since >= (inForce?.since ?? 0)));`,
      }),
    ]),
    [
      'one that also keeps its last 80 timers',
      asOfOperator({ extra: "const log = ctx.listState('log'); log.update([...log.get(), time].slice(-80));" }),
    ],
  ])('passes %s', async (_, text) => {
    expect(await verdicts(spec, text)).toEqual(['passed']);
  });

  test.each([
    ['a regular join', `${JOIN} r ON o.currency = r.currency`, 'state-grows'],
    ['an operator that never prunes', asOfOperator({ prune: '' }), 'state-grows'],
    [
      'a leak on one timer in ten',
      asOfOperator({ extra: countsTimers("if (n % 10 === 0) ctx.listState('log').add(n);") }),
      'state-grows',
    ],
    [
      'a leak on unmatched orders alone',
      asOfOperator({ extra: "if (!inForce) ctx.listState('log').add(1);" }),
      'state-grows',
    ],
    [
      'a leak on one timer in a hundred, beside a large constant',
      asOfOperator({
        extra: countsTimers(`if (n === 1) ctx.valueState('table').update('x'.repeat(9e3));
          if (String(n).endsWith('00')) ctx.listState('log').add(n);`),
      }),
      'state-grows',
    ],
    ['pruning only when an order comes', asOfOperator({ timer: 'row.placed ?? 0' }), 'state-grows'],
    [
      'a leak on negative ids alone',
      asOfOperator({ extra: "for (const [id] of waiting) if (id < 0) ctx.listState('log').add(id);" }),
      'state-grows',
    ],
    [
      'a log that is cleared only after a quiet day',
      asOfOperator({
        extra: `const log = ctx.listState('log');
          log.update(time - (log.get().at(-1) ?? time) > 864e5 ? [time] : [...log.get(), time]);`,
      }),
      'state-grows',
    ],
    ['a cap on the waiting orders', asOfOperator({ orders: 'orders.get().slice(-50)' }), 'state-wrong-rows'],
    [
      'state in a module variable',
      `const all = {};\n${asOfOperator().replaceAll("ctx.listState('rates')", '{ get: () => all[ctx.key] ?? [], update: (list) => { all[ctx.key] = list; } }')}`,
      'state-wrong-rows',
    ],
    ['holding nothing', 'export default { keyBy: { orders: () => 0 }, processElement() {} }', 'state-wrong-rows'],
  ])('fails %s', async (_, text, code) => {
    expect(await verdicts(spec, text)).toEqual([code]);
  });

  test.each([5, 45, 100])('fails a cap of %i rates in place of pruning', async (cap) => {
    const capped = asOfOperator({ rates: `rates.get().slice(-${cap})`, prune: '' });
    expect(await verdicts(spec, capped)).not.toContain('passed');
  });

  test('shows the growth, and names what grows', async () => {
    const [{ message, growth }] = await findings(spec, asOfOperator({ prune: '' }));
    expect(message).toMatch(/What grows: list state "rates" \(from \d+ to \d+\)\./);
    expect(growth.at(-1).events).toBeGreaterThan(300);
    expect(growth.at(-1).size).toBeGreaterThan(3 * growth[0].size);
  });

  test('a limit or a crash on the long stream is a finding, not an invalid submission', async () => {
    const late = (code) => asOfOperator({ extra: countsTimers(`if (n > 30) ${code}`) });
    expect(await findings(spec, late('for (;;) ctx.collect({ order_id: 1, rate: 1 });'))).toMatchObject([
      { code: 'state-limit' },
    ]);
    expect(await findings(spec, late("throw new Error('full');"))).toMatchObject([{ code: 'state-crash' }]);
  });
});

describe('a join within an hour', () => {
  const clicks = { columns: { id: 'INT', t: 'TIMESTAMP(3)' }, watermark: { column: 't', delay: '1min' } };
  const within = (state) =>
    asOfSpec({
      tables: { a: clicks, b: clicks },
      output: { mode: 'append', columns: { id: 'INT' } },
      batch: 'SELECT a.id FROM a JOIN b ON a.id = b.id AND b.t BETWEEN a.t AND a.t + INTERVAL 1 HOUR',
      scenarios: [{ name: 'one', events: [{ table: 'a', row: [1, '2024-03-01 09:00:00'] }] }],
      generate: { tables: { a: { columns: { id: { unique: true } } } } },
      state,
    });
  const [frozen, running] = [within({ clock: 'frozen' }), within({ clock: 'running' })];
  const join = 'SELECT a.id FROM a JOIN b ON a.id = b.id AND';
  const withTtl = `SET 'table.exec.state.ttl' = '1 d'; ${join} TIMESTAMPDIFF(MINUTE, a.t, b.t) BETWEEN 0 AND 60`;

  test('passes an interval join', async () => {
    expect(await verdicts(frozen, `${join} b.t BETWEEN a.t AND a.t + INTERVAL '1' HOUR`)).toEqual(['passed']);
  });

  test('a TTL bounds state only where the clock runs', async () => {
    expect(await verdicts(frozen, withTtl)).toEqual(['state-grows']);
    expect((await findings(running, withTtl)).map(({ code }) => code)).not.toContain('state-grows');
  });
});
