import type { Operator } from 'rowkind';

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ kind, row }, ctx) {
    const fees = ctx.mapState<number, number>('fees');
    const summary = () => {
      const all = fees.entries();
      return { plan: ctx.key, subscribers: all.length, revenue: all.reduce((sum, [, fee]) => sum + fee, 0) };
    };

    const before = summary();
    if (kind.startsWith('+')) fees.put(row.subscription_id, row.fee);
    else fees.remove(row.subscription_id);
    const after = summary();

    if (before.subscribers > 0) ctx.collect(before, after.subscribers > 0 ? '-U' : '-D');
    if (after.subscribers > 0) ctx.collect(after, before.subscribers > 0 ? '+U' : '+I');
  },
} satisfies Operator;
