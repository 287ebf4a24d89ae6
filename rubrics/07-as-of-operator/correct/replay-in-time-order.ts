import type { Operator } from 'rowkind';

interface Moment {
  price?: number;
  orders: number[];
}

// Every row waits for its own time. The timers then give both streams in time order, so one price is enough.
export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    const moments = ctx.mapState<number, Moment>('moments');
    const moment = moments.get(ctx.timestamp) ?? { orders: [] };
    if (table === 'prices') moment.price = row.price;
    else moment.orders.push(row.order_id);
    moments.put(ctx.timestamp, moment);
    ctx.registerEventTimeTimer(ctx.timestamp);
  },

  onTimer(time, ctx) {
    const moments = ctx.mapState<number, Moment>('moments');
    const current = ctx.valueState<number>('current price');
    const { price, orders = [] } = moments.get(time) ?? {};
    moments.remove(time);
    if (price !== undefined) current.update(price);
    for (const id of orders) ctx.collect({ order_id: id, price: current.value() ?? null });
  },
} satisfies Operator;
