import { availableParallelism } from 'node:os';
import { timeOut } from '../model/time-out.ts';

/** Runs a worker module's default export. A worker that dies, or is stopped at a time limit, is replaced. */
export interface Pool<Task, Result> {
  /** How many tasks run at once. */
  readonly size: number;
  /**
   * A task whose worker throws, dies or is stopped may not be to blame, so it rejects only if that happens twice.
   * The time limit counts from the call, so keep at most `size` calls open.
   */
  run(task: Task, timeLimitMs?: number): Promise<Result>;
  close(): Promise<void>;
}

/** Workers are processes, not threads: ending a thread in the middle of a DuckDB query aborts the whole program. */
export function openPool<Task, Result>(
  worker: URL,
  options: { size?: number; heapMb?: number } = {},
): Pool<Task, Result> {
  const size = Math.max(1, Math.min(options.size ?? Number.POSITIVE_INFINITY, availableParallelism()));
  // Only import() can load tinypool on every Node 20.
  const started = import('tinypool').then(({ Tinypool }) => {
    const pool = new Tinypool({
      filename: worker.href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: size,
      maxThreads: size,
      execArgv: options.heapMb === undefined ? [] : [`--max-old-space-size=${options.heapMb}`],
    });
    // A worker's death also rejects the task that it was running, which is where it is handled.
    return pool.on('error', () => {});
  });
  let closed = false;

  const tryTask = async (task: Task, timeLimitMs: number): Promise<Result> => {
    const stop = new AbortController();
    const cancel = timeOut(timeLimitMs, () => stop.abort());
    try {
      return await (await started).run(task, { signal: stop.signal });
    } finally {
      cancel();
    }
  };
  return {
    size,
    run: (task, timeLimitMs = Number.POSITIVE_INFINITY) =>
      tryTask(task, timeLimitMs).catch((error) => (closed ? Promise.reject(error) : tryTask(task, timeLimitMs))),
    close: async () => {
      closed = true;
      await (await started).destroy();
    },
  };
}
