import { createContext, Script } from 'node:vm';
import { timeExceeded } from './limits.ts';

let guard: { readonly script: Script; readonly context: Record<string, unknown> } | undefined;

/** Stops `work` after this many real milliseconds, even inside a regular expression. Each call starts a thread. */
export function withWatchdog<T>(timeout: number, work: () => T): T {
  guard ??= { script: new Script('work()'), context: createContext({}) };
  guard.context.work = work;
  try {
    return guard.script.runInContext(guard.context, { timeout, displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw timeExceeded(timeout, 'Look for a pattern that can match the same text in many ways, such as (a+)+.');
  } finally {
    guard.context.work = undefined;
  }
}
