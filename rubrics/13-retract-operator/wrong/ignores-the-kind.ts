// fails: changelog, convergence
// diagnosis: retraction-added
// A cancellation counts as one more subscriber.
import type { Operator } from 'rowkind';

interface Totals {
  subscribers: number;
  revenue: number;
}

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ row }, ctx) {
    const state = ctx.valueState<Totals>('totals');
    const before = state.value();
    const after = { subscribers: (before?.subscribers ?? 0) + 1, revenue: (before?.revenue ?? 0) + row.fee };

    state.update(after);
    if (before) ctx.collect({ plan: row.plan, ...before }, '-U');
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
