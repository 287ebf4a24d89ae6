import type { Operator } from 'rowkind';

export default {
  keyBy: { sales: (sale) => sale.store },

  processElement({ row }, ctx) {
    const total = ctx.valueState<number>('total');
    const before = total.value();
    const revenue = (before ?? 0) + row.amount;
    total.update(revenue);
    if (before !== undefined) ctx.collect({ store: ctx.key, revenue: before }, '-U');
    ctx.collect({ store: ctx.key, revenue }, before === undefined ? '+I' : '+U');
  },
} satisfies Operator;
