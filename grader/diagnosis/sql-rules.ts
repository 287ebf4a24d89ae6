import type { Rule, Rules } from './rule.ts';
import {
  aggregateOfAggregate,
  grainTooFine,
  mergedRows,
  overForGroupBy,
  windowForRunningTotal,
  wrongPartition,
} from './rules/grain.ts';
import { groupsNeverClose, joinKeepsEveryRow } from './rules/growing-state.ts';
import { aggregatedInsteadOfRanked, doubledTie, rankedWrongly } from './rules/latest-row.ts';
import { comparisonDropsNulls, countSkipsNulls, distinctAggregate } from './rules/nulls.ts';
import { droppedUnmatchedRow, leftForInner } from './rules/outer-join.ts';
import { keyIsNotTheGrain, noSink, plainTopic } from './rules/sink.ts';
import { oneTimeBound, wrongBounds } from './rules/time-bounds.ts';
import { ttlEvictsNeededRow, ttlForgetsGroup, ttlKeepsStaleRow } from './rules/ttl.ts';
import { updatingQuery } from './rules/updating-query.ts';
import { defaultForNull, roundedValue } from './rules/values.ts';
import { asOfAnotherTime, lookupReadsNow, rankedChangelog, regularJoinToVersions } from './rules/versions.ts';
import { quietDimension, wrongDelay } from './rules/watermarks.ts';
import { overlappingWindows, processingTimeWindow, windowEndForStart, wrongWindowSize } from './rules/windows.ts';

/** Wrong rows mostly come with wrong kinds, so these explain both. */
const WRONG_ROWS: readonly Rule[] = [
  windowForRunningTotal,
  overForGroupBy,
  mergedRows,
  processingTimeWindow,
  overlappingWindows,
  wrongWindowSize,
  windowEndForStart,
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
];

/** These leave the kinds as they are. */
const WRONG_VALUES: readonly Rule[] = [roundedValue, defaultForNull];

export const SQL_RULES: Rules = {
  changelog: [
    noSink,
    plainTopic,
    keyIsNotTheGrain,
    regularJoinToVersions,
    updatingQuery,
    wrongDelay,
    quietDimension,
    aggregateOfAggregate,
    ...WRONG_ROWS,
  ],
  convergence: [plainTopic, keyIsNotTheGrain, regularJoinToVersions, wrongDelay, ...WRONG_ROWS, ...WRONG_VALUES],
  state: [joinKeepsEveryRow, groupsNeverClose],
};
