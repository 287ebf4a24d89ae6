import { boundaryExcluded, staleVersion } from './operators/as-of.ts';
import { neverCleanedUp } from './operators/growth.ts';
import * as guess from './operators/guesses.ts';
import { tested } from './operators/mend.ts';
import { moduleVariable } from './operators/module-data.ts';
import { neverCollects, tableNotRead, unknownName } from './operators/names.ts';
import { observing } from './operators/observed.ts';
import {
  emptiedGroupKept,
  retractionAdded,
  retractsNewValue,
  updateWithoutRetraction,
} from './operators/retractions.ts';
import { repeatsDropped, unmatchedRowDropped } from './operators/rows.ts';
import {
  copyNotWrittenBack,
  emittedTwice,
  emptyStateInASum,
  nullKeysMatch,
  stateNeverWritten,
  stateOverwritten,
  totalOverwritten,
} from './operators/state.ts';
import {
  clockTimerForEventTime,
  eventTimeStandsStill,
  noOnTimer,
  noTimerSet,
  timerIsNoEpochTime,
  timerNeverDeleted,
  timerTooEarly,
} from './operators/timers.ts';
import { emitsBeforeWatermark, emitsOnlyAtEnd } from './operators/timing.ts';
import { retractedValueAdded, retractsAnotherRow } from './operators/totals.ts';
import { evictedTooSoon, keptTooLong, ttlRenewed } from './operators/ttl.ts';
import type { Rules } from './rule.ts';

/** What is a mistake whatever the exercise wants. It comes first, since it spoils all that follows. */
const BROKEN = observing(
  unknownName,
  tableNotRead,
  noOnTimer,
  neverCollects,
  noTimerSet,
  timerIsNoEpochTime,
  copyNotWrittenBack,
  stateNeverWritten,
  emptyStateInASum,
  eventTimeStandsStill,
  clockTimerForEventTime,
);

const RETRACTIONS = [retractsNewValue, updateWithoutRetraction, retractionAdded, emptiedGroupKept];

const HISTORY = observing(
  timerNeverDeleted,
  timerTooEarly,
  keptTooLong,
  ttlRenewed,
  evictedTooSoon,
  nullKeysMatch,
  emittedTwice,
);

/** Only so many guesses are tried, so the likeliest come first. The rules after them say less of the cause. */
const SLIPS = observing(
  tested(
    guess.misspeltText,
    guess.wrongDuration,
    guess.boundary,
    guess.zeroForMissing,
    guess.nullForUndefined,
    guess.nullCompared,
    guess.kindLeftOut,
    guess.wrongOrder,
    guess.wrongRounding,
    guess.wrongClock,
    guess.rowTimeForClock,
    guess.clearedTooSoon,
    guess.wrongFallback,
    guess.wrongKey,
    guess.wrongTimerTime,
    guess.wrongKind,
    guess.needlessTest,
    guess.wrongOperator,
    guess.wrongColumn,
  ),
  stateOverwritten,
  totalOverwritten,
  retractedValueAdded,
  retractsAnotherRow,
  unmatchedRowDropped,
  repeatsDropped,
);

/** An operator has no plan, so these go by its trace, by a journal of what it did, and by mending it. */
export const OPERATOR_RULES: Rules = {
  changelog: [BROKEN, ...RETRACTIONS, emitsOnlyAtEnd, emitsBeforeWatermark, HISTORY, SLIPS],
  convergence: [observing(moduleVariable), BROKEN, ...RETRACTIONS, staleVersion, boundaryExcluded, HISTORY, SLIPS],
  state: [observing(neverCleanedUp)],
};
