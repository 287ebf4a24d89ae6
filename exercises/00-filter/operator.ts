import type { Operator } from 'rowkind';

// A first attempt: it checks that there is a coupon before it looks at it.
export default {
  keyBy: { sales: (sale) => sale.product },

  processElement({ row }, ctx) {
    if (row.coupon !== null && row.coupon !== 'STAFF')
      ctx.collect({ product: row.product, total: row.price * row.quantity });
  },
} satisfies Operator;
