// An idle timeout that lets a table go too soon, too late, or never.
import { nearest } from '../../model/nearest.ts';
import { formatDuration } from '../../model/time.ts';
import { arrivalsOf, isTimed } from '../arrivals.ts';
import { operators } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival, showTime } from '../words.ts';

const IDLE_KEY = 'table.exec.source.idle-timeout';

/** For a table whose watermark is known to hold the output back at an event. */
export function whyNotIdle(failure: Failure, table: string, event: number): Diagnosis {
  const timeout = operators(failure, 'source').find((source) => source.table === table)?.idleTimeout;
  const silence = silenceBefore(failure, table, event);
  if (timeout) {
    const message = `It has been silent for ${formatDuration(silence)}, and your idle timeout waits for ${formatDuration(timeout)}.`;
    return { code: 'idle-timeout-too-long', message };
  }
  const keys = Object.keys(failure.trace.plan?.settings ?? {});
  const misspelt = keys.find((key) => key !== IDLE_KEY && (/\bidle\W?timeout$/i.test(key) || nearest(key, [IDLE_KEY])));
  if (misspelt) {
    const message = `Setting ${misspelt} does not make it idle, and Flink accepts any key without a word. Compare it with ${IDLE_KEY}.`;
    return { code: 'misspelt-idle-timeout', message };
  }
  const message =
    silence > 0
      ? `It has been silent for ${formatDuration(silence)}, but with no idle timeout Flink waits for it for ever.`
      : "So a quiet table holds back the other's output too.";
  return { code: 'quiet-table-holds-watermark', message };
}

/** A row that was on time by its own table's watermark, and late by one that had moved on without it. */
export function idleTooSoon(failure: Failure): Diagnosis | undefined {
  for (const { table, idleTimeout } of operators(failure, 'source')) {
    for (const row of idleTimeout ? arrivalsOf(failure, table).filter(isTimed) : []) {
      const [late] = failure.trace.steps[row.event - 1]?.dropped ?? [];
      const own = failure.trace.steps[row.event - 2]?.watermarks[table] ?? -Infinity;
      if (!late || !idleTimeout || own >= row.time) continue;
      const message = `${table} had been silent for ${formatDuration(silenceBefore(failure, table, row.event))}, so your timeout of ${formatDuration(idleTimeout)} had made it idle, and the watermark went on to ${showTime(late.watermark)} without it. But it was only slow: ${showArrival(row)} was still to come, and was dropped as late.`;
      return { code: 'idle-timeout-too-short', message, event: row.event };
    }
  }
  return undefined;
}

/** By the wall clock, since the table's last row. */
function silenceBefore({ scenario }: Failure, table: string, event: number): number {
  const earlier = scenario.events.slice(0, event - 1);
  const last = earlier.findLastIndex((input) => input.type === 'row' && input.table === table);
  return earlier.slice(last + 1).reduce((sum, input) => sum + (input.type === 'wait' ? input.duration : 0), 0);
}
