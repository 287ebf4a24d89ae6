import { createContext, Script } from 'node:vm';

/** `used` is the processor's time in milliseconds, by which a runaway is told from a busy machine. */
export type Watched<T> = { readonly used: number } & ({ finished: true; value: T } | { finished: false });

let guard: { readonly script: Script; readonly scope: Record<string, unknown> } | undefined;

/**
 * Stops `work` after this many real milliseconds, even inside a regular expression or WebAssembly.
 * Each call starts a thread, which takes about a tenth of a millisecond.
 */
export function watched<T>(timeout: number, work: () => T): Watched<T> {
  guard ??= { script: new Script('work()'), scope: createContext({}) };
  const [start, usage] = [performance.now(), process.cpuUsage()];
  // The CPU time is the whole process's, and the clock runs while others have the CPU: both are upper bounds.
  const used = (): number => {
    const { user, system } = process.cpuUsage(usage);
    return Math.min(performance.now() - start, (user + system) / 1000);
  };
  guard.scope.work = work;
  try {
    const value: T = guard.script.runInContext(guard.scope, { timeout, displayErrors: false });
    return { finished: true, value, used: used() };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    return { finished: false, used: used() };
  } finally {
    guard.scope.work = undefined;
  }
}
