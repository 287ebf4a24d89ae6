// fails: changelog, convergence, state
// diagnosis: event-time-stands-still
import type { Operator } from 'rowkind';

const TIMEOUT = 5 * 60 * 1000;

export default {
  keyBy: { heartbeats: (heartbeat) => heartbeat.device },

  processElement({ row }, ctx) {
    const last = ctx.valueState<{ celsius: number; due: number }>('last');
    const pending = last.value();
    if (pending) ctx.deleteEventTimeTimer(pending.due);
    const due = row.sent_at + TIMEOUT;
    last.update({ celsius: row.celsius, due });
    ctx.registerEventTimeTimer(due);
  },

  onTimer(time, ctx) {
    const last = ctx.valueState<{ celsius: number; due: number }>('last');
    ctx.collect({ device: ctx.key, celsius: last.value()?.celsius, alarm_time: time });
    last.clear();
  },
} satisfies Operator;
