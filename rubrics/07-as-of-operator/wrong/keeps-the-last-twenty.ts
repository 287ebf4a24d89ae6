// fails: state
// diagnosis: state-wrong-rows
// A cap on its size bounds the state, but drops prices that an order still needs.
import type { Operator } from 'rowkind';

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    if (table === 'prices') {
      const prices = ctx.mapState<number, number>('prices');
      prices.put(row.effective_from, row.price);
      for (const [from] of prices.entries().slice(0, -20)) prices.remove(from);
      return;
    }
    const orders = ctx.mapState<number, number[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), row.order_id]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const prices = ctx.mapState<number, number>('prices');
    const started = prices.entries().filter(([from]) => from <= time);
    const [inForce] = started.sort(([a], [b]) => b - a);

    const orders = ctx.mapState<number, number[]>('orders');
    for (const id of orders.get(time) ?? []) ctx.collect({ order_id: id, price: inForce?.[1] ?? null });
    orders.remove(time);
  },
} satisfies Operator;
