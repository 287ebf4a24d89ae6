import type { Operator } from 'rowkind';

const HOUR = 60 * 60 * 1000;

export default {
  keyBy: { sales: (sale) => sale.store },

  processElement({ row }, ctx) {
    const start = Math.floor(row.sale_time / HOUR) * HOUR;
    const totals = ctx.mapState<number, number>('totals');
    totals.put(start, (totals.get(start) ?? 0) + row.amount);
    ctx.registerEventTimeTimer(start + HOUR - 1);
  },

  onTimer(time, ctx) {
    const start = time + 1 - HOUR;
    const totals = ctx.mapState<number, number>('totals');
    ctx.collect({ store: ctx.key, hour_start: start, revenue: totals.get(start) });
    totals.remove(start);
  },
} satisfies Operator;
