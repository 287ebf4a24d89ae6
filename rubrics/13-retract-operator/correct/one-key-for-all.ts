import type { Operator } from 'rowkind';

interface Line {
  plan: string;
  subscribers: number;
  revenue: number;
}

// Right, though on a cluster one task would do all the work. It keeps the last row that it emitted for each plan.
export default {
  keyBy: { subscriptions: () => 'all' },

  processElement({ kind, row }, ctx) {
    const lines = ctx.mapState<string, Line>('lines');
    const last = lines.get(row.plan);
    if (!last) {
      const first = { plan: row.plan, subscribers: 1, revenue: row.fee };
      lines.put(row.plan, first);
      ctx.collect(first);
    } else if (kind[0] === '-' && last.subscribers === 1) {
      lines.remove(row.plan);
      ctx.collect(last, '-D');
    } else {
      const step = kind[0] === '-' ? -1 : 1;
      const next = { ...last, subscribers: last.subscribers + step, revenue: last.revenue + step * row.fee };
      lines.put(row.plan, next);
      ctx.collect(last, '-U');
      ctx.collect(next, '+U');
    }
  },
} satisfies Operator;
