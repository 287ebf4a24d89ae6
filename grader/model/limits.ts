/**
 * The steps that one answer may take, over all its replays. It starts with `base`, and each event gives back
 * `perEvent`, up to `base`. An ordinary answer takes a few hundred steps an event, and one that scans a thousand rows
 * of state about 20,000, so no amount of input drains it. Only an answer that is slow on every event does.
 */
export const ANSWER_STEPS = { base: 500_000_000, perEvent: 50_000 };

/**
 * The same in milliseconds of the processor, for what no count sees: planning, and the time inside a built-in function.
 * Steps give back several times what they take, so counted work never meets this limit first.
 */
export const ANSWER_CPU = { base: 3000, perEvent: 2, perMillionSteps: 150 };

/** The real time after which a try is cut off. Each gets more than the last, and in the end the answer is `ungraded`. */
export const WATCHDOG_SECONDS = { first: 4, longest: 64 };
