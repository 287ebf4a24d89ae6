import { expect, test } from 'vitest';
import { HISTORY_AND_LOOKUP, ORDERS_AND_RATES, specAround } from '../../scenarios/testing/tables.ts';

const ofOrders = (columns) => `{ tables: { orders: { columns: { ${columns} } } } }`;

test.each([
  ['{ tables: { order: {} } }', '`order` is not a table. Choose among: orders, rates.'],
  ['{ gaps: [soon] }', '`soon` is not a duration'],
  ['{ gaps: [500d] }', 'A gap may be 400d at most'],
  ['{ waits: [0s] }', 'This duration is zero'],
  ['{ tick: 1min, gaps: [90s] }', 'no multiple of the tick, 1min'],
  ['{ tables: { orders: { deletes: true } } }', 'An append table has no deletes'],
  ['{ tables: { rates: { versionedBy: [rate] } } }', 'is for an append table'],
  ['{ tables: { orders: { mirrors: rates } } }', '`order_id` is not a stored column of `rates`'],
  ['{ tables: { orders: { mirrors: orders } } }', 'leads back to itself'],
  ['{ tables: { orders: { mirrors: rates, weight: 2 } } }', '`weight` has no effect'],
  [ofOrders('total: { unique: true }'), '`total` is not a stored column of `orders`'],
  [ofOrders('placed: { nulls: true }'), 'sets the event time itself'],
  [ofOrders('amount: { values: [lots] }'), '`lots` does not fit `amount`'],
  [ofOrders('amount: { range: [5, 1] }'), 'This range is empty'],
  [ofOrders('currency: { range: [A, Z] }'), 'between two numbers or dates'],
  [ofOrders('amount: { range: [1, 5], unique: true }'), 'Keep one of'],
  [ofOrders('amount: { range: [1, 5], typical: [6] }'), '`typical` goes beyond what is promised of `amount`'],
  [ofOrders('amount: { nulls: false, typical: { nulls: true } }'), '`typical` goes beyond'],
  [ofOrders('order_id: { unique: true, typical: [1, 2] }'), '`typical` goes beyond'],
  [ofOrders('amount: { typical: { ranges: [1, 5] } }'), 'Did you mean `range`?'],
  [ofOrders('amount: { rising: false }'), '`rising` is about ids'],
  ['{ waits: [], typical: { waits: [1h] } }', '`waits` is a promise already'],
  [ofOrders('amount: { misses: false }'), 'Add `references`'],
  [ofOrders('currency: { references: rates }'), 'Write the table and the column'],
  [ofOrders('currency: { references: rates.rate }'), '`rates.rate` is DOUBLE'],
  ['{ tables: { rates: { columns: { currency: { nulls: true } } } } }', 'cannot be NULL'],
  ['{ tables: { rates: { columns: { rate: { unique: true } } } } }', 'cannot hold enough ids'],
])('refuses %s at its line', (generate, reason) => {
  const read = () => specAround(ORDERS_AND_RATES, `generate: ${generate}`);
  expect(read).toThrow(reason);
  expect(read).toThrow(/^spec\.yaml:17:\d+: /);
});

test('refuses a reference to a mirror, and names the original', () => {
  const generate = `generate:
  tables:
    products: { mirrors: history }
    orders: { columns: { product_id: { references: products.product_id } } }`;
  expect(() => specAround(HISTORY_AND_LOOKUP, generate)).toThrow('Name `history` in its place');
});
