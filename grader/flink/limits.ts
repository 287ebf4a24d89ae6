import { MINUTE } from '../model/time.ts';

/** Real time for the JVM to start, or to answer one request. After it, the JVM is ended. */
export const TIME_LIMIT: number = 2 * MINUTE;
export const TIME_PER_EVENT: number = 100;

export const HEAP_MEGABYTES = 1024;

/** Flink's clock is the real one, so a shorter time to live could run out in the middle of a replay. */
export const SHORTEST_TTL: number = 10 * MINUTE;
