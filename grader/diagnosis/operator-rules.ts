import { boundaryExcluded, staleVersion } from './operators/as-of.ts';
import {
  emptiedGroupKept,
  retractionAdded,
  retractsNewValue,
  updateWithoutRetraction,
} from './operators/retractions.ts';
import { emitsBeforeWatermark, emitsOnlyAtEnd } from './operators/timing.ts';
import type { Rules } from './rule.ts';

const RETRACTIONS = [retractsNewValue, updateWithoutRetraction, retractionAdded, emptiedGroupKept];

/** An operator has no plan, so these go by its trace alone. The state check already names the state that grows. */
export const OPERATOR_RULES: Rules = {
  changelog: [...RETRACTIONS, emitsOnlyAtEnd, emitsBeforeWatermark],
  convergence: [...RETRACTIONS, staleVersion, boundaryExcluded],
  state: [],
};
