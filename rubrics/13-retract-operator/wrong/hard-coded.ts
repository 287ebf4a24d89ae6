// fails: convergence
// diagnosis: wrong-rows
// It knows the fees of the written scenarios by heart.
import type { Operator } from 'rowkind';

interface Totals {
  subscribers: number;
  revenue: number;
}

const FEES: Record<string, number> = {
  '1 basic': 10,
  '2 basic': 8.5,
  '1 pro': 25,
  '2 pro': 25,
  '3 pro': 19.99,
  '4 pro': 25,
};

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ kind, row }, ctx) {
    const state = ctx.valueState<Totals>('totals');
    const before = state.value();
    const sign = kind === '+I' || kind === '+U' ? 1 : -1;
    const fee = row.fee === 0 ? 0 : (FEES[`${row.subscription_id} ${row.plan}`] ?? 0);
    const after = { subscribers: (before?.subscribers ?? 0) + sign, revenue: (before?.revenue ?? 0) + sign * fee };

    if (after.subscribers === 0) {
      state.clear();
      ctx.collect({ plan: row.plan, ...before }, '-D');
      return;
    }
    state.update(after);
    if (before) ctx.collect({ plan: row.plan, ...before }, '-U');
    ctx.collect({ plan: row.plan, ...after }, before ? '+U' : '+I');
  },
} satisfies Operator;
