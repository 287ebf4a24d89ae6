// fails: convergence
// diagnosis: lost-on-restart
// The counts are in a module variable, which a restart empties.
import type { Operator } from 'rowkind';

const counts = new Map<string, number>();

export default {
  keyBy: { clicks: (click) => click.user_id },

  processElement({ row }, ctx) {
    const before = counts.get(row.user_id);
    const n = (before ?? 0) + 1;
    counts.set(row.user_id, n);
    if (before !== undefined) ctx.collect({ user_id: row.user_id, n: before }, '-U');
    ctx.collect({ user_id: row.user_id, n }, before === undefined ? '+I' : '+U');
  },
} satisfies Operator;
