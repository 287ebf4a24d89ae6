import { createContext, Script } from 'node:vm';

let guard: { readonly script: Script; readonly scope: Record<string, unknown> } | undefined;

/**
 * Stops `work` after this many real milliseconds, even inside a regular expression or WebAssembly, and then gives
 * nothing. Each call starts a thread, which takes about a tenth of a millisecond.
 */
export function watched<T>(timeout: number, work: () => T): { value: T } | undefined {
  guard ??= { script: new Script('work()'), scope: createContext({}) };
  guard.scope.work = work;
  try {
    return { value: guard.script.runInContext(guard.scope, { timeout: Math.ceil(timeout), displayErrors: false }) };
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return undefined;
  } finally {
    guard.scope.work = undefined;
  }
}

/** Each call of the result gives the processor's milliseconds since the one before. Load and pauses add none. */
export function stopwatch(): () => number {
  let [clock, cpu] = [performance.now(), cpuTime()];
  return () => {
    const [clockBefore, cpuBefore] = [clock, cpu];
    [clock, cpu] = [performance.now(), cpuTime()];
    // The processor's time is that of all the process's threads, and no one of them runs faster than the clock.
    return Math.min(clock - clockBefore, cpu - cpuBefore);
  };
}

function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
