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
    // A price sets a timer too, so that a product with no orders is still pruned.
    ctx.registerEventTimeTimer(ctx.timestamp);
  },

  onTimer(time, ctx) {
    const prices = ctx.listState<Price>('prices');
    const known = prices.get();
    const inForce = known.findLast(({ from }) => from <= time);

    const orders = ctx.listState<Order>('orders');
    const waiting = orders.get();
    for (const order of waiting) {
      if (order.time <= time) ctx.collect({ order_id: order.id, price: inForce?.price ?? null });
    }
    orders.update(waiting.filter((order) => order.time > time));

    // No order up to this time is still to come, so the prices before the one in force are of no more use.
    if (inForce) prices.update(known.filter(({ from }) => from >= inForce.from));
  },
} satisfies Operator;
