// fails: changelog
// diagnosis: emits-only-at-end
// Only the final watermark reaches its timer.
import type { Operator } from 'rowkind';

const HOUR = 60 * 60 * 1000;

export default {
  keyBy: { sales: (sale) => sale.store },

  processElement({ row }, ctx) {
    const start = Math.floor(row.sale_time / HOUR) * HOUR;
    const totals = ctx.mapState<number, number>('totals');
    totals.put(start, (totals.get(start) ?? 0) + row.amount);
    ctx.registerEventTimeTimer(Number.MAX_SAFE_INTEGER);
  },

  onTimer(_time, ctx) {
    for (const [start, revenue] of ctx.mapState<number, number>('totals').entries()) {
      ctx.collect({ store: ctx.key, hour_start: start, revenue });
    }
  },
} satisfies Operator;
