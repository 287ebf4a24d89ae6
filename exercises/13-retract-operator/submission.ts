import type { Operator } from 'rowkind';

interface Totals {
  subscribers: number;
  revenue: number;
}

// A first attempt: add each row to its plan's totals, and report the new totals.
export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ row }, ctx) {
    const state = ctx.valueState<Totals>('totals');
    const before = state.value() ?? { subscribers: 0, revenue: 0 };
    const after = { subscribers: before.subscribers + 1, revenue: before.revenue + row.fee };
    state.update(after);
    ctx.collect({ plan: row.plan, ...after }, before.subscribers === 0 ? '+I' : '+U');
  },
} satisfies Operator;
