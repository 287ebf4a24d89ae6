import type { Operator } from 'rowkind';

// A first attempt: remember each product's latest price, and answer each order at once.
export default {
  keyBy: { orders: (order) => order.product, prices: (price) => price.product },

  processElement({ table, row }, ctx) {
    const price = ctx.valueState<number>('price');
    if (table === 'prices') price.update(row.price);
    else ctx.collect({ order_id: row.order_id, price: price.value() ?? null });
  },
} satisfies Operator;
