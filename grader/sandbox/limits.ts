const MEGABYTE = 1024 * 1024;

/** All of the WebAssembly memory. QuickJS itself takes about a tenth. */
export const MEMORY_BYTES: number = 64 * MEGABYTE;

/** About a thousand calls deep. With more, the host's own stack would overflow first. */
export const STACK_BYTES: number = 256 * 1024;

/** Arrays and objects inside each other, in one value that is copied. */
export const VALUE_DEPTH = 1000;

/** The last resort for esbuild, which takes milliseconds. */
export const TRANSPILE_SECONDS = 20;

/** For one call of the operator, or its top level. A step is a call, or a branch such as the turn of a loop. */
export const CALL_STEPS = 50_000_000;

/** What one replay may use: a fixed amount, and more for each of its events. */
export const ALLOWANCES = {
  rows: { base: 20_000, perEvent: 50 },
  timers: { base: 20_000, perEvent: 50 },
  logs: { base: 20_000, perEvent: 100 },
  outputBytes: { base: 16_000_000, perEvent: 1000 },
  stateBytes: { base: 48_000_000, perEvent: 0 },
} as const;

/** What a state entry or a timer costs besides its key and value. */
export const ENTRY_BYTES = 200;

/** A trace keeps this many columns that the spec does not declare. One is enough to fail. */
export const UNDECLARED_COLUMNS = 50;

/** Log lines past these are counted, and not shown. */
export const SHOWN_LOGS = { perEvent: 20, perReplay: 200 } as const;

/** A longer log line or error message is cut. */
export const LINE_LENGTH = 500;
