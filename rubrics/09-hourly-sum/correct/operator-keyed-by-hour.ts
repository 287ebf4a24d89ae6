// Its timer is at the hour's end, a millisecond after Flink's, as the README allows.
import type { Operator } from 'rowkind';

const HOUR = 60 * 60 * 1000;
const startOf = (time: number): number => Math.floor(time / HOUR) * HOUR;

export default {
  keyBy: { sales: (sale) => ({ store: sale.store, hour_start: startOf(sale.sale_time) }) },

  processElement({ row }, ctx) {
    ctx.listState<number>('amounts').add(row.amount);
    ctx.registerEventTimeTimer(ctx.key.hour_start + HOUR);
  },

  onTimer(_time, ctx) {
    const amounts = ctx.listState<number>('amounts');
    ctx.collect({ ...ctx.key, revenue: amounts.get().reduce((sum, amount) => sum + amount) });
    amounts.clear();
  },
} satisfies Operator;
