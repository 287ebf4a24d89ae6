import type { Operator, RowKind } from 'rowkind';

const SIGN: Record<RowKind, bigint> = { '+I': 1n, '+U': 1n, '-U': -1n, '-D': -1n };

function dollars(cents: bigint): string {
  if (cents < 0n) return `-${dollars(-cents)}`;
  return `${cents / 100n}.${String(cents % 100n).padStart(2, '0')}`;
}

export default {
  keyBy: { subscriptions: (subscription) => subscription.plan },

  processElement({ kind, row }, ctx) {
    const count = ctx.valueState<bigint>('count');
    const cents = ctx.valueState<bigint>('cents');
    const emit = (as: RowKind) =>
      ctx.collect({ plan: ctx.key, subscribers: count.value(), revenue: dollars(cents.value() ?? 0n) }, as);

    const before = count.value() ?? 0n;
    const after = before + SIGN[kind];
    if (before > 0n) emit(after > 0n ? '-U' : '-D');
    count.update(after);
    cents.update((cents.value() ?? 0n) + SIGN[kind] * BigInt(Math.round(row.fee * 100)));
    if (after > 0n) emit(before > 0n ? '+U' : '+I');
  },
} satisfies Operator;
