import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCourse } from '../cli/testing/run.ts';
import { readReplaySpec } from './read-spec.ts';

const TABLES = `tables:
  orders: { columns: { id: INT, t: TIMESTAMP(3) }, watermark: { column: t, delay: 0s } }
  rates: { source: upsert, columns: { id: INT, t: TIMESTAMP(3) }, primaryKey: [id], watermark: { column: t, delay: 0s } }
  names: { columns: { id: INT } }`;

const at = (minute) => `2024-03-01 09:0${minute}:00`;
const FILES = {
  'seeds/orders.csv': `id,t\n1,${at(5)}\n2,${at(1)}\n3,${at(3)}\n`,
  'rates.csv': `ID;T\r\n11;${at(3)}\r\n12;${at(4)}\r\n`,
  'deletes.csv': `op,id,t\n+I,11,${at(2)}\n+I,12,${at(4)}\n-D,11,${at(2)}\n`,
  'names.csv': 'id\n21\n22\n',
  'bad.csv': `id,t\n1,${at(1)}\nx,${at(2)}\n`,
};

function scenario(keys) {
  const { root } = scratchCourse(FILES);
  return readReplaySpec(`${TABLES}\nscenarios:\n  - { name: s, ${keys} }\n`, join(root, 'spec.yaml')).scenarios[0];
}

test.each([
  ['are sorted and merged by event time', 'csv: { rates: rates.csv, orders: seeds/orders.csv }', [2, 11, 3, 12, 1]],
  [
    'keep their order with disorder',
    'disorder: true, csv: { orders: seeds/orders.csv, rates: rates.csv }',
    [11, 12, 1, 2, 3],
  ],
  [
    'keep their order where one takes a row back',
    'csv: { rates: deletes.csv, orders: seeds/orders.csv }',
    [2, 11, 3, 12, 11, 1],
  ],
  ['come first where they have no event time', 'csv: { rates: rates.csv, names: names.csv }', [21, 22, 11, 12]],
  [
    'mix with the written events, which keep their order and win a tie',
    `csv: { orders: seeds/orders.csv }, events: [{ table: rates, row: [11, "${at(3)}"] }, { wait: 1s }, { table: rates, row: [12, "${at(0)}"] }]`,
    [2, 11, 'wait', 12, 3, 1],
  ],
])('the rows of CSV files %s', (_, keys, order) => {
  expect(scenario(keys).events.map((event) => event.row?.[0] ?? event.type)).toEqual(order);
});

test('a scenario knows its files, for a release', () => {
  expect(scenario("csv: { orders: '.\\seeds\\orders.csv' }, kinds: [+I]")).toMatchObject({
    files: ['seeds/orders.csv'],
    expected: { kinds: ['+I'] },
  });
});

test.each([
  ['csv: { order: rates.csv }', /spec.yaml:6:\d+: There is no table `order`. Did you mean `orders`/],
  ['csv: { rates: rate.csv }', /spec.yaml:6:\d+: There is no file .*Did you mean `rates.csv`/],
  ['csv: { rates: seeds/../../rates.csv }', 'Name a file in this folder'],
  ['csv: { rates: /rates.csv }', 'Name a file in this folder'],
  ['csv: { orders: bad.csv }', /bad.csv:3:1: `x` does not fit `id`/],
  ['csv: { rates: rates.csv }, atEnd: [+I]', 'Use `kinds`'],
  ['disorder: true', '`events` is missing'],
])('%s is refused', (keys, message) => {
  expect(() => scenario(keys)).toThrow(message);
});
