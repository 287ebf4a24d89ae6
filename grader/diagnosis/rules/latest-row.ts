// A query that should keep each key's latest row, and keeps another.

import type { JsonRow } from '../../checks/finding.ts';
import { showRow } from '../../checks/show.ts';
import type { Term } from '../../model/plan-summary.ts';
import { allOf } from '../../model/words.ts';
import { isTimed, type Timed, valueIn } from '../arrivals.ts';
import { batchPartition, batchReadsEventTime } from '../batch-model.ts';
import { type Difference, differenceOf, resultOf, sourcesOf } from '../difference.ts';
import { JOINS, type Join, type Operator, operators, timesRead, under } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

/** The row that the query kept for a key, and the one that the batch model keeps. */
interface Rivals {
  readonly kept: Timed;
  readonly wanted: Timed;
}

export function rankedWrongly(failure: Failure): Diagnosis | undefined {
  for (const rank of operators(failure, 'deduplicate', 'top-n').filter(({ limit }) => limit === 1)) {
    // The first difference may be only that a row comes late: the final result shows which row was kept.
    const rivals = rivalsOf(failure, rank.keys) ?? rivalsOf({ ...failure, findings: [] }, rank.keys);
    const cause = rivals && faultOfOrder(failure, rank, rivals);
    if (!cause) continue;
    const message = `The query kept ${showArrival(rivals.kept)} over ${showArrival(rivals.wanted)}. ${cause.message}`;
    return { code: cause.code, message, place: rank.place, event: Math.max(rivals.kept.event, rivals.wanted.event) };
  }
  return undefined;
}

function faultOfOrder(
  failure: Failure,
  { order }: Operator<'deduplicate' | 'top-n'>,
  { kept, wanted }: Rivals,
): Diagnosis | undefined {
  const [first, second] = order;
  if (!first || !batchReadsEventTime(failure)) return undefined;
  const byEventTime = timesRead(failure, first).length > 0;
  if (!first.descending && kept.time < wanted.time && (byEventTime || first.timeAttribute)) {
    const message =
      'An ascending order puts the earliest row first. That row is never replaced, and the latest one has to be.';
    return { code: 'keeps-first-row', message };
  }
  if (!byEventTime && kept.time < wanted.time && kept.event > wanted.event) {
    const by = first.timeAttribute === 'proctime' ? 'processing time' : first.text;
    return {
      code: 'arrival-order-for-event-time',
      message: `It arrived later, but happened earlier. The query ranks by ${by}, not by event time.`,
    };
  }
  if (
    byEventTime &&
    !first.timeAttribute &&
    order.length === 1 &&
    kept.time === wanted.time &&
    kept.event < wanted.event
  ) {
    const message = `They tie, and ${first.text} is an ordinary value, not a time attribute. Ordered by one, a later row wins only if it is strictly better, so an update with the same time is lost.`;
    return { code: 'plain-order-loses-ties', message };
  }
  if (byEventTime && second && kept.time === wanted.time) {
    const message = `They have the same time, so ${second.text} ${second.descending ? 'DESC' : 'ASC'} decides between them. The batch model breaks the tie the other way.`;
    return { code: 'wrong-tie-breaker', message };
  }
  return undefined;
}

export function aggregatedInsteadOfRanked(failure: Failure): Diagnosis | undefined {
  const groups = operators(failure, 'group-aggregate').at(-1);
  const difference = differenceOf(failure);
  const table = groups?.keys[0]?.origin?.table;
  if (!groups || !difference || table === undefined || under(groups, 'source').length > 1) return undefined;
  const names = groups.aggregates.map(({ name }) => name);
  for (const { expected, actual } of difference.changed) {
    const [wanted] = wholeRows(failure, expected, table, difference);
    if (!wanted) continue;
    const later = sourcesOf(failure, actual, table, difference.event).filter(isTimed).at(-1);
    if (names.includes('LAST_VALUE') && later && later.event > wanted.event && later.time < wanted.time) {
      const message = `LAST_VALUE took ${showArrival(later)} over ${showArrival(wanted)}. It goes by the order of arrival, and that row arrived later but happened earlier.`;
      return { code: 'arrival-order-for-event-time', message, place: groups.place, event: later.event };
    }
    if (
      names.filter((name) => name === 'MAX' || name === 'MIN').length > 1 &&
      wholeRows(failure, actual, table, difference).length === 0
    ) {
      const message = `No input row says ${showRow(actual)}: each aggregate picks its value on its own, so the columns come from different rows. The batch model takes them all from ${showArrival(wanted)}.`;
      return { code: 'max-of-each-column', message, place: groups.place };
    }
  }
  return undefined;
}

/** A join of a table to its own greatest event times. */
export function joinToMax(failure: Failure): Join | undefined {
  return operators(failure, 'regular-join').find(({ keys }) =>
    keys.some(
      (pair) =>
        pair.some(({ text }) => /\bMAX\(/.test(text)) && pair.every((term) => timesRead(failure, term).length > 0),
    ),
  );
}

export function doubledTie(failure: Failure): Diagnosis | undefined {
  const [join, difference] = [joinToMax(failure), differenceOf(failure)];
  const table = join && under(join, 'source')[0]?.table;
  if (!join || !difference || table === undefined) return undefined;
  const keys = join.keys.map(([left]) => left).filter((term) => timesRead(failure, term).length === 0);
  const shown = resultOf(failure).flatMap((row) => wholeRows(failure, row, table, difference));
  for (const kept of difference.extra.flatMap((row) => wholeRows(failure, row, table, difference))) {
    const twin = shown.find(
      (other) => other.event !== kept.event && other.time === kept.time && sameKey(keys, kept, other),
    );
    if (!twin) continue;
    const message = `${showArrival(kept)} and ${showArrival(twin)} share the greatest time, so a join to the MAX keeps both. Only a ranking picks one row out of a tie.`;
    return { code: 'join-to-max', message, place: join.place };
  }
  return undefined;
}

function rivalsOf(failure: Failure, keys: readonly Term[]): Rivals | undefined {
  const difference = differenceOf(failure);
  const table = keys[0]?.origin?.table;
  if (!difference || table === undefined) return undefined;
  const behind = (rows: readonly JsonRow[]): Timed[] =>
    rows.flatMap((row) => wholeRows(failure, row, table, difference));
  const candidates = behind(difference.spare);
  for (const wanted of behind(difference.lost)) {
    const kept = candidates.find((other) => sameKey(keys, wanted, other));
    if (kept) return { kept, wanted };
  }
  return undefined;
}

/** The input rows that an output row repeats, through casts and aggregates of one column. */
function wholeRows(failure: Failure, row: JsonRow, table: string, { event }: Difference): Timed[] {
  const lineage = ({ columns }: Term): Term['origin'] => (columns.length === 1 ? columns[0] : undefined);
  return sourcesOf(failure, row, table, event, lineage).filter(isTimed);
}

function sameKey(keys: readonly Term[], a: Timed, b: Timed): boolean {
  return keys.every(({ origin }) => origin && valueIn(a, origin.column) === valueIn(b, origin.column));
}

/** The batch model keeps a few rows of each partition, and the query has no ranking that drops the others. */
export function keepsEveryRow(failure: Failure): Diagnosis | undefined {
  const partition = batchPartition(failure);
  const [extra] = differenceOf(failure)?.extra ?? [];
  if (!partition || !extra || operators(failure, 'deduplicate', 'top-n', 'window-top-n', ...JOINS).length > 0)
    return undefined;
  const [groups] = operators(failure, 'group-aggregate');
  const further = groups?.keys.flatMap(({ origin }) =>
    origin && !partition.includes(origin.column.toLowerCase()) ? origin.column : [],
  );
  if (groups && further?.length && !failure.model.groups) {
    const message = `The query also groups by ${allOf(further)}, so a row with new values there starts a new group, and replaces nothing. ${showRow(extra)} is still in the result.`;
    return { code: 'grain-too-fine', message, place: groups.place };
  }
  if (!/\bROW_NUMBER\s*\(/i.test(failure.submission.text)) return undefined;
  const message = `ROW_NUMBER only numbers the rows, and ${showRow(extra)} is still in the result. It becomes a ranking, which drops the others, once a filter keeps the first numbers.`;
  return { code: 'row-number-without-filter', message };
}
