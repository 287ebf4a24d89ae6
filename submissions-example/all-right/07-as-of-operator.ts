import type { Operator } from 'rowkind';

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    if (table === 'prices') {
      ctx.mapState<number, number>('prices').put(row.effective_from, row.price);
      ctx.registerEventTimeTimer(row.effective_from);
      return;
    }
    const orders = ctx.mapState<number, number[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), row.order_id]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const prices = ctx.mapState<number, number>('prices');
    const started = prices.entries().filter(([from]) => from <= time);
    const [inForce, ...replaced] = started.sort(([a], [b]) => b - a);
    for (const [from] of replaced) prices.remove(from);

    const orders = ctx.mapState<number, number[]>('orders');
    for (const id of orders.get(time) ?? []) ctx.collect({ order_id: id, price: inForce?.[1] ?? null });
    orders.remove(time);
  },
} satisfies Operator;
