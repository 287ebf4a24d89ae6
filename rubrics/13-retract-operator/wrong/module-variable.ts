// fails: convergence
// diagnosis: lost-on-restart
// The totals are in a module variable, which a restart empties.
import type { Operator } from 'rowkind';

interface Totals {
  subscribers: number;
  revenue: number;
}

const totals = new Map<string, Totals>();

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ kind, row }, ctx) {
    const before = totals.get(row.plan);
    const sign = kind === '+I' || kind === '+U' ? 1 : -1;
    const after = { subscribers: (before?.subscribers ?? 0) + sign, revenue: (before?.revenue ?? 0) + sign * row.fee };

    if (after.subscribers === 0) {
      totals.delete(row.plan);
      ctx.collect({ plan: row.plan, ...before }, '-D');
      return;
    }
    totals.set(row.plan, after);
    if (before) ctx.collect({ plan: row.plan, ...before }, '-U');
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
