// fails: changelog, convergence
// diagnosis: wrong-rows
// Two equal sales are two sales.
import type { Operator } from 'rowkind';

export default {
  keyBy: { sales: (sale) => [sale.product, sale.price * sale.quantity] },

  processElement({ row }, ctx) {
    const seen = ctx.valueState<boolean>('seen');
    if (row.coupon === 'STAFF' || seen.value()) return;
    seen.update(true);
    ctx.collect({ product: row.product, total: row.price * row.quantity });
  },
} satisfies Operator;
