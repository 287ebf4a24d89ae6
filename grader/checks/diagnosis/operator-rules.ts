import type { Rules } from './rule.ts';

export const OPERATOR_RULES: Rules = {
  changelog: [],
  convergence: [],
  state: [],
};
