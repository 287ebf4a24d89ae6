// A time to live that evicts too much, or too little.

import type { JsonRow } from '../../checks/finding.ts';
import { nearest } from '../../model/nearest.ts';
import { formatDuration } from '../../model/time.ts';
import { allOf } from '../../model/words.ts';
import { type Arrival, arrivalsOf, keysMatch, valueIn } from '../arrivals.ts';
import { batchReads, batchReadsMore } from '../batch-model.ts';
import { batchRowsOf, differenceOf, pairOf, sourcesOf } from '../difference.ts';
import { settingsAfterQuery, tooLate } from '../mends/statements.ts';
import { type Join, joinedTables, operators } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

const TTL_KEY = 'table.exec.state.ttl';

/** A row that waited in a join's state for its partner. */
interface Wait {
  readonly earlier: Arrival;
  readonly later: Arrival;
  readonly duration: number;
  readonly ttl: number;
}

function waitOf(join: Join, [left, right]: readonly [Arrival, Arrival]): Wait {
  const [earlier, later, ttl] = left.event < right.event ? [left, right, join.ttl[0]] : [right, left, join.ttl[1]];
  return { earlier, later, ttl, duration: later.clock - earlier.clock };
}

function showWait({ earlier, later, duration }: Wait): string {
  return `${showArrival(later)} arrived ${formatDuration(duration)} after ${showArrival(earlier)}`;
}

export function ttlEvictsNeededRow(failure: Failure): Diagnosis | undefined {
  const difference = differenceOf(failure);
  if (!difference) return undefined;
  for (const join of operators(failure, 'regular-join', 'temporal-join').filter(({ ttl }) => ttl.some(Boolean))) {
    for (const row of difference.lost) {
      const [lefts = [], rights = []] =
        joinedTables(join)?.map((table) => sourcesOf(failure, row, table, difference.event)) ?? [];
      const waits = lefts.flatMap((left) =>
        rights.filter((right) => keysMatch(join.keys, left, right)).map((right) => waitOf(join, [left, right])),
      );
      const wait = waits.findLast(({ ttl, duration }) => ttl > 0 && duration >= ttl);
      if (!wait) continue;
      const { table } = wait.earlier;
      const unit = /^\s*\d+\s*$/.test(failure.trace.plan?.settings[TTL_KEY] ?? '')
        ? ' A TTL with no unit is in milliseconds.'
        : '';
      const dimension = table.primaryKey
        ? ` A row of ${table.name} stays true however long it goes unchanged, so a TTL that suits the other side does not suit it.`
        : '';
      const message = `${showWait(wait)}, which your TTL of ${formatDuration(wait.ttl)} had evicted by then. An evicted row no longer joins, but the batch model pairs these two.${unit}${dimension}`;
      return { code: 'ttl-evicts-needed-row', message, place: join.place, event: wait.later.event };
    }
  }
  return undefined;
}

export function ttlKeepsStaleRow(failure: Failure): Diagnosis | undefined {
  if (!batchReads(failure, '_proctime') || batchReadsMore(failure)) return undefined;
  for (const join of operators(failure, 'regular-join')) {
    const waitsOf = (rows: readonly JsonRow[]): Wait[] =>
      rows.flatMap((row) => {
        const pair = pairOf(failure, join, row, 'end');
        return pair ? [waitOf(join, pair)] : [];
      });
    const longest = Math.max(0, ...waitsOf(batchRowsOf(failure)).map(({ duration }) => duration));
    const wait = waitsOf(differenceOf(failure)?.spare ?? []).find(({ duration }) => duration > longest);
    if (!wait) continue;
    const cause = wait.ttl > 0 ? whyNotEvicted(join, wait) : whyNothingExpires(failure, join);
    if (!cause) continue;
    const message = `${showWait(wait)}, too late for the batch model, and still found it in the join's state. ${cause.message}`;
    return { code: cause.code, message, place: join.place, event: wait.later.event };
  }
  return undefined;
}

function whyNotEvicted({ joinType }: Join, { ttl, duration }: Wait): Diagnosis | undefined {
  const shown = formatDuration(ttl);
  if (duration < ttl) return { code: 'ttl-too-long', message: `Your TTL of ${shown} had not evicted it yet.` };
  if (joinType === 'inner') return undefined;
  const message = `In an outer join, a match writes the preserved row again, which starts its TTL of ${shown} afresh.`;
  return { code: 'outer-join-refreshes-ttl', message };
}

/** For a join with a side that has no time to live. */
export function whyNothingExpires(failure: Failure, join: Join): Diagnosis {
  const ignored = settingsAfterQuery(failure).find(({ key }) => key === TTL_KEY);
  if (ignored) return tooLate(ignored);
  if (join.ttl.some(Boolean)) {
    const side = join.ttl[0] === 0 ? 0 : 1;
    const name = joinedTables(join)?.[side] ?? `the ${side === 0 ? 'left' : 'right'} input`;
    return {
      code: 'ttl-on-one-side',
      message: `Each side of a join has its own TTL, and ${name} has none: its rows stay for ever.`,
    };
  }
  if (/\/\*(?!\+)[\s+]*STATE_TTL\b/i.test(failure.submission.text)) {
    const message =
      'Your STATE_TTL is in a comment, so the join has no TTL. A hint opens with /*+, with no space before the plus.';
    return { code: 'hint-is-a-comment', message };
  }
  const keys = Object.keys(failure.trace.plan?.settings ?? {});
  const misspelt = keys.find((key) => key !== TTL_KEY && (/\bttl$/i.test(key) || nearest(key, [TTL_KEY])));
  if (misspelt) {
    const message = `Setting ${misspelt} gives the join no TTL, and Flink accepts any key without a word. Compare it with ${TTL_KEY}.`;
    return { code: 'misspelt-ttl', message };
  }
  const settings = keys.filter((key) => /parallelism|checkpoint|state\.backend/.test(key));
  if (settings.length === 0)
    return { code: 'no-ttl', message: 'With no TTL, a regular join keeps every row of both sides for ever.' };
  return {
    code: 'settings-do-not-shrink-state',
    message: `Setting ${allOf(settings)} evicts nothing: parallelism spreads the same rows over more machines, and a checkpoint copies them. With no TTL, the join keeps them all.`,
  };
}

export function ttlForgetsGroup(failure: Failure): Diagnosis | undefined {
  const difference = differenceOf(failure);
  if (!difference || batchReads(failure, '_proctime')) return undefined;
  for (const { operator, ttl, keys, place } of operators(failure, 'group-aggregate', 'deduplicate', 'top-n')) {
    // A ranking that starts again can still hold the right row, beside the old one.
    if ((operator === 'group-aggregate' ? difference.lost : difference.spare).length === 0) continue;
    const table = keys[0]?.origin?.table;
    if (ttl === 0 || table === undefined || keys.some(({ origin }) => origin?.table !== table)) continue;
    const lastWritten = new Map<string, Arrival>();
    for (const later of arrivalsOf(failure, table, difference.event)) {
      const key = JSON.stringify(keys.map(({ origin }) => valueIn(later, origin?.column ?? '')));
      const earlier = lastWritten.get(key);
      lastWritten.set(key, later);
      if (!earlier || later.clock - earlier.clock < ttl) continue;
      const message = `${showWait({ earlier, later, ttl, duration: later.clock - earlier.clock })}. By then your TTL of ${formatDuration(ttl)} had evicted their group, so it started again from nothing, and its old row was never taken back.`;
      return { code: 'ttl-forgets-group', message, place, event: later.event };
    }
  }
  return undefined;
}
