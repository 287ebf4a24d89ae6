import { tested } from './mend.ts';
import {
  comparedWithNull,
  equalityForRange,
  needlessCondition,
  needlessLimit,
  nullWatermark,
  unknownForNull,
  wrongComparison,
  wrongConnector,
  wrongConstant,
} from './mends/conditions.ts';
import { datePattern, integerArithmetic, misreadArguments, nullInList } from './mends/dialect.ts';
import { arrivalOrder, otherFrame, otherPartition, wrongOrder } from './mends/order.ts';
import { otherSkip, otherTimeLimit, patternWaitsForEver } from './mends/patterns.ts';
import { needlessTtl, setAfterQuery } from './mends/statements.ts';
import { otherColumn, otherInterval, otherJoinType, otherOperator } from './mends/substitutes.ts';
import {
  anotherRowForLag,
  caseSkipsNull,
  countForSum,
  countsPaddedRows,
  lastValueForLag,
  lossyCast,
  needlessDistinct,
  otherJsonPath,
  wrongAggregate,
} from './mends/values.ts';
import { otherBound, otherTimeZone, otherWindow } from './mends/windows.ts';
import type { Rule, Rules } from './rule.ts';
import { clockInUpdatingRow } from './rules/clock.ts';
import { swappedColumns } from './rules/columns.ts';
import {
  aggregateOfAggregate,
  grainTooFine,
  mergedRows,
  overForGroupBy,
  windowForRunningTotal,
  wrongPartition,
} from './rules/grain.ts';
import { groupsNeverClose, joinKeepsEveryRow, onlyUnboundedOperator } from './rules/growing-state.ts';
import { idleTooSoon } from './rules/idleness.ts';
import { droppedLateRow, lateRowCounted, lateVersion } from './rules/late-rows.ts';
import { aggregatedInsteadOfRanked, doubledTie, keepsEveryRow, rankedWrongly } from './rules/latest-row.ts';
import { joinWithoutKey, missingCondition } from './rules/missing-condition.ts';
import { comparisonDropsNulls, countSkipsNulls, distinctAggregate } from './rules/nulls.ts';
import { droppedUnmatchedRow, leftForInner } from './rules/outer-join.ts';
import { keyIsNotTheGrain, noSink, plainTopic } from './rules/sink.ts';
import { oneTimeBound, wrongBounds } from './rules/time-bounds.ts';
import { ttlEvictsNeededRow, ttlForgetsGroup, ttlKeepsStaleRow } from './rules/ttl.ts';
import { unnestDropsEmpty, unnestRepeatsValue } from './rules/unnest.ts';
import { updatingQuery } from './rules/updating-query.ts';
import { defaultForNull, nullForDefault, oppositeSign, roundedValue } from './rules/values.ts';
import { asOfAnotherTime, lookupReadsNow, rankedChangelog, regularJoinToVersions } from './rules/versions.ts';
import { quietDimension, quietInput, wrongDelay } from './rules/watermarks.ts';
import {
  overForWindow,
  overlappingWindows,
  processingTimeWindow,
  rowTimeForWindowStart,
  windowJoinForInterval,
  windowWithoutGroupBy,
  wrongWindowColumn,
  wrongWindowSize,
} from './rules/windows.ts';

/** Wrong rows mostly come with wrong kinds, so these explain both. */
const WRONG_ROWS: readonly Rule[] = [
  idleTooSoon,
  clockInUpdatingRow,
  windowForRunningTotal,
  overForWindow,
  overForGroupBy,
  windowWithoutGroupBy,
  mergedRows,
  processingTimeWindow,
  overlappingWindows,
  wrongWindowSize,
  wrongWindowColumn,
  grainTooFine,
  wrongPartition,
  lookupReadsNow,
  ttlEvictsNeededRow,
  ttlKeepsStaleRow,
  ttlForgetsGroup,
  droppedUnmatchedRow,
  leftForInner,
  comparisonDropsNulls,
  countSkipsNulls,
  distinctAggregate,
  oneTimeBound,
  wrongBounds,
  rankedWrongly,
  aggregatedInsteadOfRanked,
  doubledTie,
  asOfAnotherTime,
  rankedChangelog,
  lateVersion,
  lateRowCounted,
  unnestDropsEmpty,
];

/** These leave the kinds as they are. */
const WRONG_VALUES: readonly Rule[] = [
  roundedValue,
  defaultForNull,
  swappedColumns,
  oppositeSign,
  rowTimeForWindowStart,
  unnestRepeatsValue,
];

/** A setting can be the cause of anything else. */
const SETTINGS = tested(setAfterQuery, otherTimeZone);

/** Each guess costs a replay, so they come after the rules that only read the failure. The narrower ones go first. */
const GUESSES = tested(
  needlessTtl,
  otherWindow,
  otherBound,
  otherSkip,
  otherTimeLimit,
  arrivalOrder,
  wrongOrder,
  otherPartition,
  otherFrame,
  needlessLimit,
  needlessDistinct,
  comparedWithNull,
  nullWatermark,
  needlessCondition,
  wrongComparison,
  equalityForRange,
  wrongConstant,
  wrongConnector,
  nullInList,
  unknownForNull,
  otherJsonPath,
  lastValueForLag,
  anotherRowForLag,
  wrongAggregate,
  countForSum,
  countsPaddedRows,
  lossyCast,
  integerArithmetic,
  datePattern,
  misreadArguments,
  caseSkipsNull,
  otherInterval,
  otherJoinType,
  otherColumn,
  otherOperator,
);

/** These may only follow from another mistake. */
const LAST_RESORTS: readonly Rule[] = [
  droppedLateRow,
  keepsEveryRow,
  windowJoinForInterval,
  joinWithoutKey,
  missingCondition,
  nullForDefault,
];

export const SQL_RULES: Rules = {
  changelog: [
    SETTINGS,
    noSink,
    plainTopic,
    keyIsNotTheGrain,
    regularJoinToVersions,
    updatingQuery,
    wrongDelay,
    quietDimension,
    quietInput,
    aggregateOfAggregate,
    ...WRONG_ROWS,
    GUESSES,
    ...LAST_RESORTS,
  ],
  convergence: [
    SETTINGS,
    plainTopic,
    keyIsNotTheGrain,
    regularJoinToVersions,
    wrongDelay,
    ...WRONG_ROWS,
    ...WRONG_VALUES,
    GUESSES,
    ...LAST_RESORTS,
  ],
  state: [joinKeepsEveryRow, groupsNeverClose, patternWaitsForEver, onlyUnboundedOperator],
};
