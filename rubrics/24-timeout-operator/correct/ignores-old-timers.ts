// It deletes no timer. One that fires asks whether it is still the latest.
import type { Operator } from 'rowkind';

const TIMEOUT = 5 * 60 * 1000;

export default {
  keyBy: { heartbeats: (heartbeat) => heartbeat.device },

  processElement({ row }, ctx) {
    ctx.valueState<number>('celsius').update(row.celsius);
    ctx.valueState<number>('seen').update(Date.now());
    ctx.registerProcessingTimeTimer(Date.now() + TIMEOUT);
  },

  onTimer(time, ctx) {
    const [celsius, seen] = [ctx.valueState<number>('celsius'), ctx.valueState<number>('seen')];
    if (seen.value() !== time - TIMEOUT) return;
    ctx.collect({ device: ctx.key, celsius: celsius.value(), alarm_time: time });
    celsius.clear();
    seen.clear();
  },
} satisfies Operator;
