import { expect, test } from 'vitest';
import { specWith } from '../../course/testing/specs.ts';
import { MINUTE } from '../../model/time.ts';
import { findAmbiguity } from '../ambiguity.ts';
import { searchedInputs } from '../testing/inputs.ts';
import { rowsOf, seeds } from '../testing/tables.ts';
import { inputWithId } from './inputs.ts';

const ANSWER = `SELECT * FROM orders WHERE id < 5000 AND size <> -7 AND note LIKE 'it''s, 100%' AND shop = 'x'
  AND placed > TIMESTAMP '2031-05-06 07:08:09' + INTERVAL '90' SECOND`;

const shop = (generate) =>
  specWith({
    tables: {
      shops: { source: 'upsert', columns: { shop: 'STRING', open: 'BOOLEAN' }, primaryKey: ['shop'] },
      orders: {
        columns: { id: 'INT', shop: 'STRING', size: 'INT', note: 'STRING', placed: 'TIMESTAMP(3)' },
        watermark: { column: 'placed', delay: '5min' },
      },
    },
    batch: 'SELECT note AS name, count(*) AS n FROM orders JOIN shops USING (shop) GROUP BY 1',
    scenarios: [{ name: 'one', events: [{ table: 'orders', row: [1, 'a', 2, 'gift', '2024-03-01 09:00:00'] }] }],
    generate,
  });

const COLUMNS = {
  id: { unique: true },
  shop: { references: 'shops.shop', misses: false },
  size: { range: [1, 9] },
  note: { values: ['gift', 'rush'] },
};
const column = (events, index) => rowsOf(events, 'orders').map(({ row }) => row[index]);

test('the search keeps every promise', async () => {
  const spec = shop({
    tick: '1min',
    waits: [],
    tables: { shops: { deletes: false }, orders: { ties: false, columns: COLUMNS } },
  });
  for (const seed of seeds(3)) {
    for (const { events } of await searchedInputs(spec, seed, ANSWER)) {
      const [ids, times] = [column(events, 0), column(events, 4)];
      const opened = (index) => rowsOf(events.slice(0, index), 'shops').map(({ row }) => row[0]);
      expect(findAmbiguity(spec.tables, events)).toBeUndefined();
      expect(ids.length).toBeGreaterThan(0);
      expect(ids.every((id, index) => id !== null && id > (ids[index - 1] ?? -Infinity))).toBe(true);
      expect(column(events, 2).filter((size) => !(size >= 1 && size <= 9))).toEqual([]);
      expect(column(events, 3).filter((note) => note !== 'gift' && note !== 'rush')).toEqual([]);
      expect(new Set(times.filter((time) => time % MINUTE === 0)).size).toBe(times.length);
      expect(events.filter(({ type, kind }) => type === 'wait' || kind === '-D')).toEqual([]);
      expect(events.filter(({ table, row }, i) => table === 'orders' && !opened(i).includes(row[1]))).toEqual([]);
    }
  }
});

test('it goes beyond what is only typical, and aims at what the answer names', async () => {
  const columns = Object.fromEntries(Object.entries(COLUMNS).map(([name, typical]) => [name, { typical }]));
  const generate = {
    typical: { tick: '1min', waits: [] },
    tables: { shops: { typical: { deletes: false } }, orders: { columns } },
  };
  const inputs = await searchedInputs(shop(generate), 1, ANSWER);
  const events = inputs.flatMap((input) => input.events);
  expect(column(events, 0)).toEqual(expect.arrayContaining([4999, 5000, 5001, null]));
  expect(column(events, 2)).toEqual(expect.arrayContaining([-7, 0, 2 ** 31 - 1, -(2 ** 31)]));
  expect(column(events, 3)).toEqual(expect.arrayContaining(["it's, 100xy", '', 'GIFT', 'gift ', null]));
  expect(column(events, 4)).toContain(Date.UTC(2031, 4, 6, 7, 8, 9));
  expect(events.map(({ type, kind }) => kind ?? type)).toEqual(expect.arrayContaining(['wait', '-D']));

  const again = shop(generate);
  for (const { searched, events: own } of inputs)
    expect((await inputWithId(again, 1, searched.id)).events).toEqual(own);
});

test.each(['searched-volume:many', 'searched-volume:99999999', 'searched-times:1'])('refuses the id %s', async (id) => {
  await expect(inputWithId(shop({}), 1, id)).rejects.toThrow('The search makes no such scenario');
});
