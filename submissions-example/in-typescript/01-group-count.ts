// It emits +U with no -U, so the old count stays.
import type { Operator } from 'rowkind';

export default {
  keyBy: { clicks: (click) => click.user_id },

  processElement({ row }, ctx) {
    const count = ctx.valueState<number>('count');
    const before = count.value();
    const n = (before ?? 0) + 1;
    count.update(n);
    ctx.collect({ user_id: row.user_id, n }, before === undefined ? '+I' : '+U');
  },
} satisfies Operator;
