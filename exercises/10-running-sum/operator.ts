import type { Operator } from 'rowkind';

// A first attempt: it reports the store's total after each sale.
export default {
  keyBy: { sales: (sale) => sale.store },

  processElement({ row }, ctx) {
    const total = ctx.valueState<number>('total');
    const before = total.value();
    const revenue = (before ?? 0) + row.amount;
    total.update(revenue);
    ctx.collect({ store: ctx.key, revenue });
  },
} satisfies Operator;
