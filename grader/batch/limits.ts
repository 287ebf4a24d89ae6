export const MAX_BATCH_SECONDS = 10;

export const MAX_BATCH_MEGABYTES = 512;

export const MAX_BATCH_ROWS = 200_000;

/** How many answers are remembered for each spec. Shrinking asks for ever more of them. */
export const MAX_CACHED_ANSWERS = 2000;
