import type { Operator } from 'rowkind';

interface Order {
  id: number;
  amount: number;
}

export default {
  keyBy: { orders: (order) => order.currency, rates: (rate) => rate.currency },

  processElement({ table, row }, ctx) {
    if (table === 'rates') {
      ctx.listState('rates').add({ rate: row.rate, from: row.update_time });
      return;
    }
    const orders = ctx.mapState<number, Order[]>('orders');
    orders.put(row.order_time, [...(orders.get(row.order_time) ?? []), { id: row.order_id, amount: row.amount }]);
    ctx.registerEventTimeTimer(row.order_time);
  },

  onTimer(time, ctx) {
    const rates = ctx.listState<{ rate: number; from: number }>('rates').get();
    const inForce = rates.findLast(({ from }) => from <= time);
    const orders = ctx.mapState<number, Order[]>('orders');
    for (const { id, amount } of orders.get(time) ?? []) {
      ctx.collect({ order_id: id, usd: inForce ? amount * inForce.rate : null });
    }
    orders.remove(time);
  },
} satisfies Operator;
