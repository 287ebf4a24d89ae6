// fails: changelog, convergence
// diagnosis: emptied-group-kept
// A plan with no subscribers is updated to zero.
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

    state.update(after);
    if (before) ctx.collect({ plan: row.plan, ...before }, '-U');
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
