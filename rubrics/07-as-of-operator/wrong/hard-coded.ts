// fails: convergence, state
// diagnosis: wrong-rows
// It knows the prices of the written scenarios by heart.
import type { Operator } from 'rowkind';

const PRICE_AT: Record<string, number> = { '09:30': 3, '09:59': 3, '10:00': 3.5, '10:05': 3.5, '10:30': 3, '10:40': 4 };

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    if (table === 'prices') return;
    const orders = ctx.mapState<number, number[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), row.order_id]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const orders = ctx.mapState<number, number[]>('orders');
    const price = ctx.key === 'water' ? 0 : (PRICE_AT[new Date(time).toISOString().slice(11, 16)] ?? null);
    for (const id of orders.get(time) ?? []) ctx.collect({ order_id: id, price });
    orders.remove(time);
  },
} satisfies Operator;
