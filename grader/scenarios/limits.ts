/** The events of all tries together, in shrinking one input. */
export const SHRINK_EVENTS = 20_000;

/** The steps that those tries may spend. */
export const SHRINK_STEPS = 40_000_000;

/** The most rows that the search gives one table, and the longest text that it makes. */
export const SEARCH_ROWS = 40_000;
export const SEARCH_TEXT_LENGTH = 70_000;

/** How many of an answer's constants the search aims at, and how many of its durations, moments and counts. */
export const SEARCH_CONSTANTS = 200;
export const SEARCH_AIMS = 8;

/** The steps that the search may spend on one answer. */
export const SEARCH_STEPS = 120_000_000;

/** An operator's numbers are doubles, so no input for one has or leads to a number with more digits. */
export const OPERATOR_DIGITS = 13;
