/** Parentheses and CASEs inside each other. */
export const MAX_NESTING = 100;

/** Levels of the syntax tree. Each link of a chain such as `a + b + c`, or of JOINs or UNIONs, is one. */
export const MAX_TREE_DEPTH = 300;

/** Nodes of the syntax tree. The operand of a simple CASE counts once for each WHEN. */
export const MAX_TREE_SIZE = 200_000;

/** The elements and fields of one nested type, at all depths. */
export const MAX_TYPE_PARTS = 1000;
