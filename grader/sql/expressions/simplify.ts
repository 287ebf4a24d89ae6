export { and, conjuncts, FALSE, TRUE } from './simplify/connectives.ts';
export { isDeterministic } from './simplify/constants.ts';
export { rejectsNulls } from './simplify/nulls.ts';
export { simplify, simplifyCondition } from './simplify/rules.ts';
