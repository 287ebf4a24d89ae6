import { specWith } from '../../course/testing/specs.ts';

/** Each order takes the rate in force at its time. */
export const AS_OF = {
  accepts: ['sql', 'ts'],
  tables: {
    orders: {
      columns: { order_id: 'INT', currency: 'STRING', placed: 'TIMESTAMP(3)' },
      watermark: { column: 'placed', delay: '10min' },
    },
    rates: {
      source: 'upsert',
      columns: { currency: 'STRING', rate: 'INT', since: 'TIMESTAMP(3)' },
      primaryKey: ['currency'],
      watermark: { column: 'since', delay: '0s' },
    },
  },
  output: { mode: 'append', columns: { order_id: 'INT', rate: 'INT' } },
  batch: `SELECT o.order_id, r.rate FROM orders o
    ASOF LEFT JOIN rates_history r ON o.currency = r.currency AND r.since <= o.placed`,
  scenarios: [
    {
      name: 'two orders',
      events: [
        { table: 'orders', row: [1, 'EUR', '2024-03-01 09:00:00'] },
        { table: 'orders', row: [2, 'GBP', '2024-03-01 09:01:00'] },
      ],
    },
  ],
  generate: {},
  state: { clock: 'frozen' },
};

export const asOfSpec = (changes = {}) => specWith({ ...AS_OF, ...changes });

/** The as-of join by hand. */
export function asOfOperator({
  rates = 'rates.get()',
  orders = 'orders.get()',
  prune = 'rates.update(known.filter((rate) => rate.since >= (inForce?.since ?? 0)));',
  extra = '',
  timer = 'ctx.timestamp',
} = {}) {
  return `export default {
    keyBy: { orders: (order) => order.currency, rates: (rate) => rate.currency },
    processElement({ table, row }, ctx) {
      const [rates, orders] = [ctx.listState('rates'), ctx.listState('orders')];
      ctx.registerEventTimeTimer(${timer});
      if (table === 'rates') return rates.update([...${rates}, { rate: row.rate, since: row.since }]);
      orders.update([...${orders}, [row.order_id, row.placed]]);
    },
    onTimer(time, ctx) {
      const [rates, orders] = [ctx.listState('rates'), ctx.listState('orders')];
      const [known, waiting] = [rates.get(), orders.get()];
      const inForce = known.findLast((rate) => rate.since <= time);
      for (const [order_id, placed] of waiting) {
        if (placed <= time) ctx.collect({ order_id, rate: inForce?.rate ?? null });
      }
      orders.update(waiting.filter(([, placed]) => placed > time));
      ${prune}
      ${extra}
    },
  };`;
}
