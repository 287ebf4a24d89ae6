// A join whose bounds on event time let the wrong pairs through.

import type { JsonRow } from '../../checks/finding.ts';
import type { Term } from '../../model/plan-summary.ts';
import { formatDuration } from '../../model/time.ts';
import { isTimed, type Timed } from '../arrivals.ts';
import { batchReadsMore } from '../batch-model.ts';
import { batchRowsOf, differenceOf, pairOf } from '../difference.ts';
import { type Join, operators, timesRead } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival } from '../words.ts';

interface Pair {
  readonly left: Timed;
  readonly right: Timed;
  /** The left time minus the right, as a join's bounds are given. */
  readonly gap: number;
}

/** The conditions of a join that compare the event times of its two sides. */
export function timeConditions(failure: Failure, join: Join): Term[] {
  return join.conditions.filter((term) => timesRead(failure, term).length === 2);
}

/** One comparison, with no function in it. */
export function isDirectComparison({ text }: Term): boolean {
  return /[<>]/.test(text) && !/\w\(|<>|\b(and|or|not)\b/i.test(text);
}

export function hasOneBound(failure: Failure, join: Join): boolean {
  const [only, ...others] = timeConditions(failure, join);
  return (
    only !== undefined &&
    others.length === 0 &&
    !/\b(abs|between|search|and|or)\b/i.test(only.text) &&
    /[<>]/.test(only.text)
  );
}

export function oneTimeBound(failure: Failure): Diagnosis | undefined {
  for (const join of operators(failure, 'regular-join').filter((join) => hasOneBound(failure, join))) {
    const pair = beyondTheBatch(failure, join);
    if (!pair) continue;
    const message = `${showPair(pair)}, and they were paired. The join limits the time between its rows in one direction only. It needs a lower and an upper bound.`;
    return { code: 'one-time-bound', message, place: join.place };
  }
  return undefined;
}

export function wrongBounds(failure: Failure): Diagnosis | undefined {
  for (const join of operators(failure, 'interval-join')) {
    const { bounds, place } = join;
    if (!bounds) continue;
    if (bounds[0] > bounds[1]) {
      const message =
        "The join's lower bound on time lies above its upper one, so no two rows can ever be paired. BETWEEN takes the earlier time first.";
      return { code: 'bounds-reversed', message, place };
    }
    for (const pair of pairsOf(failure, join, differenceOf(failure)?.lost ?? [])) {
      const outside = Math.max(bounds[0] - pair.gap, pair.gap - bounds[1]);
      if (outside <= 0) continue;
      const [code, cause] =
        outside === 1
          ? ['strict-bound', 'That is exactly on a bound, which < and > leave out.']
          : ['bounds-too-narrow', "That is outside your join's bounds."];
      return { code, message: `${showPair(pair)}, and the batch model pairs them. ${cause}`, place };
    }
    const pair = beyondTheBatch(failure, join);
    if (!pair) continue;
    const message = `${showPair(pair)}. That is within your join's bounds, but outside the batch model's.`;
    return { code: 'bounds-too-wide', message, place };
  }
  return undefined;
}

/** An extra pair that lies further apart, in its direction, than any pair of the batch answer. */
function beyondTheBatch(failure: Failure, join: Join): Pair | undefined {
  const gaps = pairsOf(failure, join, batchRowsOf(failure)).map(({ gap }) => gap);
  if (gaps.length === 0 || batchReadsMore(failure)) return undefined;
  return pairsOf(failure, join, differenceOf(failure)?.spare ?? []).find(
    ({ gap }) => gaps.every((other) => gap < other) || gaps.every((other) => gap > other),
  );
}

function pairsOf(failure: Failure, join: Join, rows: readonly JsonRow[]): Pair[] {
  return rows.flatMap((row) => {
    const [left, right] = pairOf(failure, join, row, 'end') ?? [];
    return left && right && isTimed(left) && isTimed(right) ? [{ left, right, gap: left.time - right.time }] : [];
  });
}

function showPair({ left, right, gap }: Pair): string {
  const distance =
    gap === 0 ? 'at the same time as' : `${formatDuration(Math.abs(gap))} ${gap < 0 ? 'after' : 'before'}`;
  return `${showArrival(right)} happened ${distance} ${showArrival(left)}`;
}
