import type { Operator } from 'rowkind';

export default {
  keyBy: { sales: (sale) => sale.product },

  processElement({ row }, ctx) {
    if (row.coupon !== 'STAFF') ctx.collect({ product: row.product, total: row.price * row.quantity });
  },
} satisfies Operator;
