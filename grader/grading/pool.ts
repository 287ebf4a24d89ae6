import { availableParallelism } from 'node:os';

/** Runs a worker module's default export. A worker that dies, or is stopped at a time limit, is replaced. */
export interface Pool<Task, Result> {
  /** How many tasks run at once. */
  readonly size: number;
  /** Rejects if the worker throws or dies. The time limit counts from the call, so keep at most `size` calls open. */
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
  return {
    size,
    run: async (task, timeLimitMs) =>
      (await started).run(task, { signal: timeLimitMs === undefined ? null : AbortSignal.timeout(timeLimitMs) }),
    close: async () => (await started).destroy(),
  };
}
