/** The engines end a runaway far sooner. These catch one that they miss. */
export const JOB_TIME_LIMIT_MS = 120_000;
export const WORKER_HEAP_MB = 768;
