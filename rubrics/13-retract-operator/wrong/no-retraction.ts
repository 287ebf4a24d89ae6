// fails: changelog, convergence
// diagnosis: update-without-retraction
// It emits +U with no -U, so the old row stays.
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
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
