// Rows or values that SQL leaves out without a word: NULLs, and repeats under DISTINCT.
import { showRow, showValue } from '../../checks/show.ts';
import { type Arrival, arrivalsOf, valueIn } from '../arrivals.ts';
import { batchReads } from '../batch-model.ts';
import { changedValues, differenceOf, sourcesOf } from '../difference.ts';
import { allowsNull, operators } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

export function comparisonDropsNulls(failure: Failure): Diagnosis | undefined {
  const difference = differenceOf(failure);
  if (!difference || !failure.model.mindsNulls) return undefined;
  for (const { conditions, place } of operators(failure, 'filter')) {
    for (const { text, columns } of conditions.filter((condition) => !allowsNull(condition))) {
      const [read, ...others] = columns;
      if (!read || others.length > 0 || !batchReads(failure, read.column)) continue;
      const dropped = difference.lost
        .flatMap((row) => sourcesOf(failure, row, read.table, difference.event))
        .find((arrival) => valueIn(arrival, read.column) === null);
      if (!dropped) continue;
      const message = `${showArrival(dropped)} was dropped, because its ${read.column} is NULL. A comparison with NULL is neither true nor false, and WHERE keeps only the rows for which ${text} is true.`;
      return { code: 'comparison-drops-nulls', message, place, event: dropped.event };
    }
  }
  return undefined;
}

export function countSkipsNulls(failure: Failure): Diagnosis | undefined {
  if (!failure.model.functions.has('count_star')) return undefined;
  for (const { term, expected, actual, index } of changedValues(failure)) {
    const [read] = term.columns;
    if (!read || !/^COUNT\((?!DISTINCT )[^()]+\)$/.test(term.text) || Number(actual[index]) >= Number(expected[index]))
      continue;
    const isNull = (arrival: Arrival): boolean => valueIn(arrival, read.column) === null;
    const skipped = arrivalsOf(failure, read.table, differenceOf(failure)?.event).find(isNull);
    if (!skipped) continue;
    const message = `${term.text} counts only the rows whose ${read.column} is not NULL, so it skipped ${showArrival(skipped)}. The batch model counts every row: ${showRow(expected)}.`;
    return { code: 'count-skips-nulls', message, event: skipped.event };
  }
  return undefined;
}

export function distinctAggregate(failure: Failure): Diagnosis | undefined {
  if (failure.model.distinct) return undefined;
  const low = changedValues(failure).find(
    ({ term, expected, actual, index }) =>
      /\b(COUNT|SUM)\(DISTINCT /.test(term.text) && Number(actual[index]) < Number(expected[index]),
  );
  if (!low) return undefined;
  const [got, wanted] = [low.actual, low.expected].map((row) => showValue(row[low.index] ?? null));
  const message = `${low.term.text} takes a repeated value only once, and came to ${got}. The batch model takes every row, and comes to ${wanted}.`;
  return { code: 'distinct-aggregate', message };
}
