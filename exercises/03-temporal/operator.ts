import type { Operator } from 'rowkind';

// A first attempt: remember each currency's latest rate, and answer each order at once.
export default {
  keyBy: { orders: (order) => order.currency, rates: (rate) => rate.currency },

  processElement({ table, row }, ctx) {
    const latest = ctx.valueState<number>('rate');
    if (table === 'rates') {
      latest.update(row.rate);
      return;
    }
    const rate = latest.value();
    ctx.collect({ order_id: row.order_id, usd: rate === undefined ? null : row.amount * rate });
  },
} satisfies Operator;
