import type { Operator } from 'rowkind';

// A first attempt: it reports the user's count after each click.
export default {
  keyBy: { clicks: (click) => click.user_id },

  processElement({ row }, ctx) {
    const count = ctx.valueState<number>('count');
    const before = count.value();
    const n = (before ?? 0) + 1;
    count.update(n);
    ctx.collect({ user_id: row.user_id, n });
  },
} satisfies Operator;
