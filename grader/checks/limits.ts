/** The most events of one steady stream in the state check, and the steps that running it on may spend. */
export const STEADY_EVENTS = 30_000;
export const RUN_ON_STEPS = 150_000_000;

/** State that fills up to a number which the answer names is waited for, up to this number. */
export const PATIENT_COUNT = 2000;

/** A leak of one row in a number which the answer names is looked for, up to this number. */
export const RAREST_LEAK = 1000;

/** The most rows by which one table runs ahead of the others. */
export const LONGEST_BACKLOG = 4000;
