export { and, conjuncts, FALSE, isCall, or, TRUE } from './simplify/connectives.ts';
export { isDeterministic, isRandom } from './simplify/constants.ts';
export { isNull, rejectsNulls } from './simplify/nulls.ts';
export { type Given, simplify, simplifyCondition } from './simplify/rules.ts';
export { comparisonOf, isComparison, searchOf, withoutSearch } from './simplify/search.ts';
