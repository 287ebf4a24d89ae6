// fails: convergence, state
// diagnosis: state-wrong-rows
// A cap on its size bounds the state, but drops prices that an order still needs.
import type { Operator } from 'rowkind';

export default {
  keyBy: { orders: () => 'all', prices: () => 'all' },

  processElement({ table, row }, ctx) {
    if (table === 'prices') {
      const prices = ctx.mapState<[string, number], number>('prices');
      prices.put([row.product, row.effective_from], row.price);
      for (const [oldest] of prices.entries().slice(0, -40)) prices.remove(oldest);
      return;
    }
    const orders = ctx.mapState<number, (typeof row)[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), row]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const prices = ctx.mapState<[string, number], number>('prices').entries();
    const orders = ctx.mapState('orders');
    for (const order of orders.get(time)) {
      const inForce = prices.findLast(([[product, from]]) => product === order.product && from <= time);
      ctx.collect({ order_id: order.order_id, price: inForce?.[1] ?? null });
    }
    orders.remove(time);
  },
} satisfies Operator;
