/** The longest text that an expression may build, in characters. */
export const MAX_TEXT_LENGTH = 1_000_000;
