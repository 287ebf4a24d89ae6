import { JOB_TIME_LIMIT_MS, WORKER_HEAP_MB } from '../gradebook/grade/limits.ts';
import { openPool, type Pool } from '../grading/pool.ts';
import type { Job, JobResult } from './worker.ts';

/** A run that nobody waits for may go on this long, since most end sooner than a new worker would be warm. */
const GRACE_MILLISECONDS = 1000;

const CANCELLED: JobResult = { problem: 'A newer edit has cancelled this run.' };

export type Worker = Pick<Pool<Job, JobResult>, 'run' | 'close'>;

function startWorker(): Worker {
  return openPool(new URL('./workbench-worker.js', import.meta.url), { size: 1, heapMb: WORKER_HEAP_MB });
}

/** Runs jobs one at a time, in a worker that stays warm. */
export class Runner {
  readonly #start: () => Worker;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(start: () => Worker = startWorker) {
    this.#start = start;
  }

  /** Once `signal` aborts, a job that waits is skipped, and one that goes on running is ended with its worker. */
  run(job: Job, signal: AbortSignal): Promise<JobResult> {
    const result = this.#queue.then(() => (signal.aborted || this.#closed ? CANCELLED : this.#runNow(job, signal)));
    this.#queue = result;
    return result;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#worker?.close();
  }

  async #runNow(job: Job, signal: AbortSignal): Promise<JobResult> {
    const worker = this.#worker ?? this.#start();
    this.#worker = worker;
    let timer: NodeJS.Timeout | undefined;
    let onAbort = (): void => {};
    const cancelled = new Promise<JobResult>((resolve) => {
      onAbort = () => {
        timer = setTimeout(() => {
          this.#worker = undefined;
          // Its end takes a moment, which the next job need not wait for.
          worker.close().catch(() => {});
          resolve(CANCELLED);
        }, GRACE_MILLISECONDS);
      };
    });
    signal.addEventListener('abort', onAbort);
    try {
      return await Promise.race([worker.run(job, JOB_TIME_LIMIT_MS), cancelled]);
    } catch (error) {
      return { problem: `The grader failed on this answer: ${(error as Error).message}` };
    } finally {
      signal.removeEventListener('abort', onAbort);
      clearTimeout(timer);
    }
  }
}
