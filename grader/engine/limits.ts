/** A limit that grows with the input, so that a long honest stream passes and a short runaway ends at once. */
export interface ScaledLimit {
  readonly base: number;
  readonly perEvent: number;
}

/** Changes in the result of one replay. */
export const OUTPUT_ROWS: ScaledLimit = { base: 250_000, perEvent: 20 };

/** Entries held by all operators together. */
export const STATE_ENTRIES: ScaledLimit = { base: 400_000, perEvent: 20 };

/** Steps of work. Handing on or testing a row costs `ROW_WORK`, and one more for each of its values. */
export const WORK: ScaledLimit = { base: 25_000_000, perEvent: 2_000 };
export const ROW_WORK = 8;

/** Real milliseconds. Only a pattern that backtracks needs this limit: no count sees inside it. */
export const WALL_CLOCK: ScaledLimit = { base: 5_000, perEvent: 0.1 };

export function allowance({ base, perEvent }: ScaledLimit, events: number): number {
  return Math.ceil(base + perEvent * events);
}
