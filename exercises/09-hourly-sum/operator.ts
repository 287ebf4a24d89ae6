import type { Operator } from 'rowkind';

const HOUR = 60 * 60 * 1000;

// A first attempt: keep each hour's total, and revise it with each sale.
export default {
  keyBy: { sales: (sale) => sale.store },

  processElement({ row }, ctx) {
    const start = Math.floor(row.sale_time / HOUR) * HOUR;
    const totals = ctx.mapState<number, number>('totals');
    const before = totals.get(start);
    const revenue = (before ?? 0) + row.amount;
    totals.put(start, revenue);
    if (before !== undefined) ctx.collect({ store: ctx.key, hour_start: start, revenue: before }, '-U');
    ctx.collect({ store: ctx.key, hour_start: start, revenue }, before === undefined ? '+I' : '+U');
  },
} satisfies Operator;
