import type { Rules } from './rule.ts';

export const SQL_RULES: Rules = {
  changelog: [],
  convergence: [],
  state: [],
};
