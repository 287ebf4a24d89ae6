import type { Operator } from 'rowkind';

const TIMEOUT = 5 * 60 * 1000;

// A first attempt: each heartbeat sets a timer for five minutes later. What moves that time on?
export default {
  keyBy: { heartbeats: (heartbeat) => heartbeat.device },

  processElement({ row }, ctx) {
    ctx.valueState<number>('celsius').update(row.celsius);
    ctx.registerEventTimeTimer(row.sent_at + TIMEOUT);
  },

  onTimer(time, ctx) {
    ctx.collect({ device: ctx.key, celsius: ctx.valueState<number>('celsius').value(), alarm_time: time });
  },
} satisfies Operator;
