// fails: changelog, state
// diagnosis: emits-only-at-end
// Only the final watermark reaches its timer.
import type { Operator } from 'rowkind';

interface Price {
  price: number;
  from: number;
}

interface Order {
  id: number;
  time: number;
}

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    if (table === 'prices') ctx.listState<Price>('prices').add({ price: row.price, from: row.effective_from });
    else ctx.listState<Order>('orders').add({ id: row.order_id, time: row.order_time });
    ctx.registerEventTimeTimer(Number.MAX_SAFE_INTEGER);
  },

  onTimer(_time, ctx) {
    const prices = ctx.listState<Price>('prices').get();
    for (const { id, time } of ctx.listState<Order>('orders').get()) {
      ctx.collect({ order_id: id, price: prices.findLast(({ from }) => from <= time)?.price ?? null });
    }
  },
} satisfies Operator;
