import { watched } from '../../model/watchdog.ts';
import { type Budget, timeLimit } from '../budget.ts';
import { CALL_MILLISECONDS, FAIR_CPU_MILLISECONDS } from '../limits.ts';

/** Setting the watchdog starts a thread, so quick pieces of work share one for this long. */
const SLICE_MILLISECONDS = 50;

/** Work was cut off while the machine gave it too little CPU to tell whether it was a runaway. */
class Starved extends Error {}

/** Runs work that may never return. Each `yield` ends a piece, and a piece that takes too long is cut off. */
export type Watch = <T>(pieces: Iterator<void, T>, budget: Budget) => T;

/** Makes an attempt, and makes it again with more time for as long as a busy machine is what stopped it. */
export async function withWatchdog<T>(attempt: (watch: Watch) => Promise<T>): Promise<T> {
  for (let timeout = CALL_MILLISECONDS; ; timeout *= 2) {
    try {
      return await attempt((pieces, budget) => watch(pieces, budget, timeout));
    } catch (error) {
      if (!(error instanceof Starved)) throw error;
    }
  }
}

function watch<T>(pieces: Iterator<void, T>, budget: Budget, timeout: number): T {
  for (;;) {
    const start = performance.now();
    const slice = watched(timeout, () => {
      let piece = pieces.next();
      while (!piece.done && performance.now() - start < SLICE_MILLISECONDS) piece = pieces.next();
      return piece;
    });
    if (!slice.finished) throw slice.used < FAIR_CPU_MILLISECONDS ? new Starved() : timeLimit();
    if (slice.value.done) return slice.value.value;
    budget.spend('milliseconds', slice.used);
  }
}
