import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { toJson } from '../../model/format.ts';
import { parseValue } from '../../model/parse-value.ts';
import { HOUR, MINUTE } from '../../model/time.ts';
import { findAmbiguity } from '../ambiguity.ts';
import { longStreams } from '../testing/inputs.ts';
import {
  COMPUTED_TIME,
  EVERY_TYPE,
  HISTORY_AND_LOOKUP,
  MIRRORED,
  ORDERS_AND_RATES,
  rowsOf,
  seeds,
  specAround,
  WRITTEN_ORDERS,
} from '../testing/tables.ts';
import { generateScenarios } from './scenarios.ts';

const BATCH = 'SELECT 1 AS n FROM orders WHERE amount > 100 AND placed < since + INTERVAL 1 HOUR';
const ordersWith = (generate) => specAround(ORDERS_AND_RATES, `generate: ${generate}`, WRITTEN_ORDERS, BATCH);
const eventsOf = async (spec, seed = 1) => (await generateScenarios(spec, seed)).map(({ events }) => events);
const columnOf = async (spec, table, index, seed = 1) =>
  rowsOf((await eventsOf(spec, seed)).flat(), table).map(({ row }) => row[index]);

describe.each([
  ['orders and rates', () => ordersWith('{ tables: { rates: { deletes: true } } }')],
  ['a mirror', () => specAround(HISTORY_AND_LOOKUP, MIRRORED)],
  ['every type', () => specAround(EVERY_TYPE)],
  ['a computed event time', () => specAround(COMPUTED_TIME)],
])('%s', (_, make) => {
  test('gives valid inputs with one right answer', async () => {
    const spec = make();
    for (const seed of seeds(10)) {
      for (const events of [...(await eventsOf(spec, seed)), ...(await longStreams(spec, seed))]) {
        expect(events.length).toBeGreaterThan(15);
        expect(findAmbiguity(spec.tables, events)).toBeUndefined();
      }
    }
  });

  test('gives values that fit their columns', async () => {
    const spec = make();
    for (const { name, columns } of spec.tables) {
      for (const { row } of rowsOf((await eventsOf(spec)).flat(), name)) {
        expect(columns.map(({ type }, index) => parseValue(`${toJson(row[index], type)}`, type))).toEqual(row);
      }
    }
  });
});

test('a seed always gives the same events, and another seed gives others', async () => {
  const digest = async (seed) => {
    const text = JSON.stringify(await eventsOf(ordersWith('{}'), seed), (_, v) => (typeof v === 'bigint' ? `${v}` : v));
    return createHash('sha256').update(text).digest('hex').slice(0, 16);
  };
  // Students' machines and CI must agree, so a change here changes grades.
  expect(await digest(1)).toMatchInlineSnapshot(`"02695a72d8b9f9f9"`);
  expect(await digest(2)).not.toBe(await digest(1));
});

test('without `generate` there are none', async () => {
  expect(await generateScenarios(specAround(ORDERS_AND_RATES, ''), 1)).toEqual([]);
});

test('every seed reaches every boundary', async () => {
  const spec = ordersWith('{}');
  for (const seed of seeds(100)) {
    const distances = (await eventsOf(spec, seed)).flatMap((events) =>
      rowsOf(events, 'orders').flatMap(({ row: order }) =>
        rowsOf(events, 'rates').flatMap(({ row: rate }) => (rate[0] === order[1] ? order[3] - rate[2] : [])),
      ),
    );
    expect(distances).toEqual(expect.arrayContaining([0, -MINUTE, MINUTE, HOUR, HOUR - MINUTE, HOUR + MINUTE, -HOUR]));
    expect(await columnOf(spec, 'orders', 2, seed)).toEqual(expect.arrayContaining([9999n, 10000n, 10001n]));
    const known = new Set(await columnOf(spec, 'rates', 0, seed));
    expect((await columnOf(spec, 'orders', 1, seed)).some((currency) => !known.has(currency))).toBe(true);
  }
});

test('ids rise with arrival, while times tie and come out of order', async () => {
  const scenarios = (await eventsOf(ordersWith('{}'))).map((events) => rowsOf(events, 'orders').map(({ row }) => row));
  for (const orders of scenarios) expect(orders.map(([id]) => id)).toEqual(seeds(orders.length));
  expect(scenarios.some((orders) => new Set(orders.map((row) => row[3])).size < orders.length)).toBe(true);
  expect(scenarios.some((orders) => orders.some((row, index) => row[3] < orders[index - 1]?.[3]))).toBe(true);
});

test('`ties` and `outOfOrder` turn those off', async () => {
  for (const events of await eventsOf(ordersWith('{ tables: { orders: { ties: false, outOfOrder: false } } }'))) {
    const times = rowsOf(events, 'orders').map(({ row }) => row[3]);
    expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
  }
});

test('`versionedBy` keeps each key of an append log in strict time order', async () => {
  for (const events of await eventsOf(ordersWith('{ tables: { orders: { versionedBy: [currency] } } }'))) {
    const last = new Map();
    for (const { row } of rowsOf(events, 'orders')) {
      expect(row[3]).toBeGreaterThan(last.get(row[1]) ?? 0);
      last.set(row[1], row[3]);
    }
  }
});

test('NULLs come only where they are written or asked for', async () => {
  expect(await columnOf(ordersWith('{}'), 'orders', 2)).not.toContain(null);
  const asked = ordersWith('{ tables: { orders: { columns: { amount: { nulls: true } } } } }');
  expect(await columnOf(asked, 'orders', 2)).toContain(null);
  const written = specAround(ORDERS_AND_RATES, 'generate: {}', WRITTEN_ORDERS.replace('5.00', 'null'));
  expect(await columnOf(written, 'orders', 2)).toContain(null);
});

test('a range keeps to its ends, and reaches them', async () => {
  const amounts = await columnOf(
    ordersWith('{ tables: { orders: { columns: { amount: { range: [-1, 2] } } } } }'),
    'orders',
    2,
  );
  expect([Math.min(...amounts.map(Number)), Math.max(...amounts.map(Number))]).toEqual([-100, 200]);
});

test('fresh keys are reused for a while, and keep coming', async () => {
  const spec = ordersWith('{ tables: { rates: { columns: { currency: { fresh: true } } } } }');
  const keys = rowsOf((await longStreams(spec, 1))[0], 'rates').map(({ row }) => row[0]);
  expect(new Set(keys).size).toBeGreaterThan(keys.length / 10);
  expect(new Set(keys).size).toBeLessThan(keys.length / 2);
});

test('a mirror repeats each change, and a key that may not miss has arrived', async () => {
  for (const events of await eventsOf(specAround(HISTORY_AND_LOOKUP, MIRRORED))) {
    const arrived = new Set();
    for (const [index, { table, kind, row }] of events.entries()) {
      if (table === 'orders') expect(arrived).toContain(Number(row[1]));
      if (table !== 'history' || kind === '-U') continue;
      arrived.add(row[0]);
      expect(events[index + 1]).toEqual({ type: 'row', table: 'products', kind, row: row.slice(0, 2) });
    }
  }
});

test('a lookup table can mirror an append log, whose keys then come in time order', async () => {
  const log = HISTORY_AND_LOOKUP.replace('retract', 'append').replace(/ +primaryKey.*\n( +watermark)/, '$1');
  const events = (await eventsOf(specAround(log, 'generate: { tables: { products: { mirrors: history } } }')))[0];
  expect(new Set(rowsOf(events, 'history').map(({ kind }) => kind))).toEqual(new Set(['+I']));
  expect(rowsOf(events, 'products').map(({ kind }) => kind)).toContain('+U');
  const times = rowsOf(events, 'history').flatMap(({ row }) => (row[0] === 1 ? row[2] : []));
  expect(times).toEqual([...new Set(times)].sort((a, b) => a - b));
});

test('waits are multiples of those listed', async () => {
  const waits = (await eventsOf(ordersWith('{ waits: [25min] }'))).flatMap((events) =>
    events.flatMap((e) => e.duration ?? []),
  );
  expect(new Set(waits.map((duration) => duration % (25 * MINUTE)))).toEqual(new Set([0]));
});

test('`disorder` adds late rows, and nothing invalid', async () => {
  const spec = ordersWith('{ disorder: true }');
  for (const events of await eventsOf(spec)) {
    expect(findAmbiguity(spec.tables, events)?.kind).toBe('disorder');
    expect(findAmbiguity(spec.tables, events, true)).toBeUndefined();
  }
});
