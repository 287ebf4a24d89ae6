// fails: changelog, convergence
// diagnosis: retracts-new-value
// Its -U names the new totals.
import type { Operator } from 'rowkind';

interface Totals {
  subscribers: number;
  revenue: number;
}

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ kind, row }, ctx) {
    const state = ctx.valueState<Totals>('totals');
    const before = state.value();
    const sign = kind === '+I' || kind === '+U' ? 1 : -1;
    const after = { subscribers: (before?.subscribers ?? 0) + sign, revenue: (before?.revenue ?? 0) + sign * row.fee };

    if (after.subscribers === 0) {
      state.clear();
      ctx.collect({ plan: row.plan, ...before }, '-D');
      return;
    }
    state.update(after);
    if (before) ctx.collect({ plan: row.plan, ...after }, '-U');
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
