/** The longest text that an expression may build, in characters. It bounds a nested value too. */
export const MAX_TEXT_LENGTH = 1_000_000;

/** The most operators and operands in one expression, once NULLIF, BETWEEN and their like have repeated theirs. */
export const MAX_EXPRESSION_SIZE = 100_000;
