// fails: changelog, convergence, state
// diagnosis: emits-before-watermark, stale-version
// It finds the right one among the prices so far, but does not wait for the rest.
import type { Operator } from 'rowkind';

interface Price {
  price: number;
  from: number;
}

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    const prices = ctx.listState<Price>('prices');
    if (table === 'prices') {
      prices.add({ price: row.price, from: row.effective_from });
      return;
    }
    const inForce = prices.get().findLast(({ from }) => from <= row.order_time);
    ctx.collect({ order_id: row.order_id, price: inForce?.price ?? null });
  },
} satisfies Operator;
