import { LimitExceeded } from '../model/errors.ts';
import { watched } from '../model/watchdog.ts';

/** Work that a busy machine gave less than half of its time starts afresh, with more. */
export function withinTime<T>(milliseconds: number, work: () => T): T {
  for (let timeout = milliseconds; ; timeout *= 2) {
    const run = watched(timeout, work);
    if (run.finished) return run.value;
    if (run.used < milliseconds / 2) continue;
    throw new LimitExceeded(
      'time-limit',
      `The query ran for more than ${Math.round(milliseconds / 1000)} s, the limit for this input. Look for a costly ` +
        'function of very many rows, or a pattern that can match the same text in many ways, such as (a+)+.',
    );
  }
}
