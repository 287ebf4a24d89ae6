const TICK_MILLISECONDS = 250;

/** Gives the milliseconds that have counted since it was last called. */
type Lap = () => number;

/**
 * Calls `expire` once this much time has counted, and then at each tick until the result is called to cancel it.
 * By default that is real time, less any for which the process was paused or the computer slept.
 */
export function timeOut(milliseconds: number, expire: () => void, lap: Lap = () => TICK_MILLISECONDS): () => void {
  let left = milliseconds;
  const timer = setInterval(() => {
    left -= lap();
    if (left <= 0) expire();
  }, TICK_MILLISECONDS);
  return () => clearInterval(timer);
}
