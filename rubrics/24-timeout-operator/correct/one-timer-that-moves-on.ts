// A heartbeat only moves the deadline. The key's one timer follows it when it fires.
import type { Operator } from 'rowkind';

const TIMEOUT = 5 * 60 * 1000;

export default {
  keyBy: { heartbeats: (heartbeat) => heartbeat.device },

  processElement({ row }, ctx) {
    const last = ctx.valueState<{ celsius: number; due: number }>('last');
    const due = ctx.currentProcessingTime + TIMEOUT;
    if (!last.value()) ctx.registerProcessingTimeTimer(due);
    last.update({ celsius: row.celsius, due });
  },

  onTimer(time, ctx) {
    const last = ctx.valueState<{ celsius: number; due: number }>('last');
    const { celsius, due } = last.value() ?? { due: time };
    if (due > time) {
      ctx.registerProcessingTimeTimer(due);
      return;
    }
    ctx.collect({ device: ctx.key, celsius, alarm_time: due });
    last.clear();
  },
} satisfies Operator;
