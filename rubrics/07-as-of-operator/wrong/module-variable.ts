// fails: convergence, state
// diagnosis: lost-on-restart
// The prices are in a module variable, which a restart empties.
import type { Operator } from 'rowkind';

interface Price {
  price: number;
  from: number;
}

const pricesOf = new Map<string, Price[]>();

export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    if (table === 'prices') {
      pricesOf.set(ctx.key, [...(pricesOf.get(ctx.key) ?? []), { price: row.price, from: row.effective_from }]);
      return;
    }
    const orders = ctx.mapState<number, number[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), row.order_id]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const inForce = pricesOf.get(ctx.key)?.findLast(({ from }) => from <= time);
    const orders = ctx.mapState<number, number[]>('orders');
    for (const id of orders.get(time) ?? []) ctx.collect({ order_id: id, price: inForce?.price ?? null });
    orders.remove(time);
  },
} satisfies Operator;
