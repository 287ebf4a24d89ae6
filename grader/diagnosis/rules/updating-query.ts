// Why a query is updating, where the exercise asks for an append-only one.

import { showChange } from '../../checks/show.ts';
import { rowToJson } from '../../model/format.ts';
import type { OperatorSummary } from '../../model/plan-summary.ts';
import { formatDuration } from '../../model/time.ts';
import { allOf } from '../../model/words.ts';
import { batchReadsEventTime } from '../batch-model.ts';
import { differenceOf } from '../difference.ts';
import { is, JOINS, type Operator, operators, timesRead, under } from '../plan.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { shortened, showEvent } from '../words.ts';

const LONGEST_QUOTED_KEY = 80;

/** Blames the first operator that turns an append-only input into an updating one. */
export function updatingQuery(failure: Failure): Diagnosis | undefined {
  const root = failure.trace.plan?.root;
  if (failure.spec.output.mode !== 'append' || root?.mode !== 'updating') return undefined;
  const culprit = firstUpdating(root);
  const cause = causeIn(failure, culprit);
  if (!cause) return undefined;
  const difference = differenceOf(failure);
  const right = difference && difference.lost.length + difference.spare.length === 0;
  const opening = right ? 'The final result is right here, but the query is updating' : 'The query is updating';
  const message = `${opening}, because ${cause.message}${firstRetraction(failure)}`;
  return { code: cause.code, message, place: culprit.place };
}

function firstUpdating(operator: OperatorSummary): OperatorSummary {
  // A temporal join takes an updating right side and stays append-only.
  const inputs = is(operator, 'temporal-join') ? operator.inputs.slice(0, 1) : operator.inputs;
  const causes = inputs.filter(({ mode }) => mode === 'updating').map(firstUpdating);
  return (
    causes.find((cause) => !is(cause, 'source')) ?? (is(operator, 'regular-join') ? operator : (causes[0] ?? operator))
  );
}

function causeIn(failure: Failure, operator: OperatorSummary): Diagnosis | undefined {
  if (is(operator, 'group-aggregate')) return causeInGroups(failure, operator);
  if (is(operator, 'deduplicate', 'top-n')) return causeInRanking(operator);
  if (is(operator, 'over-aggregate') && operator.order[0] && !operator.order[0].timeAttribute) {
    const message = `its OVER is ordered by ${shortened(operator.order[0].text)}, which is no time attribute here. A new row can then sort anywhere, and changes the rows behind it.`;
    return { code: 'over-without-time-order', message };
  }
  if (!is(operator, 'regular-join') || operator.joinType === 'semi') return undefined;
  const message =
    operator.joinType === 'inner'
      ? 'a regular join passes on every change of an updating input, by revising the rows that it has emitted.'
      : 'a regular join cannot know that no partner will come. It emits a row that has none, and takes it back if one does.';
  return { code: 'regular-join-revises', message };
}

function causeInRanking(rank: Operator<'deduplicate' | 'top-n'>): Diagnosis {
  const revises = 'keeps the top rows so far, and revises them whenever a better one comes';
  const [bound, other] = ['start', 'end'].filter((name) => rank.keys.some(({ window }) => window === name));
  if (bound && !other) {
    const message = `its ranking is partitioned by window_${bound} alone. Flink sees a window only in both bounds together. So this is a running Top-N, which ${revises}.`;
    return { code: 'one-window-bound', message };
  }
  if (!bound && under(rank, 'window-aggregate', 'window-assign').length > 0) {
    const message = `its ranking is not partitioned by the window. So it is a running Top-N over all windows, which ${revises}.`;
    return { code: 'running-top-n', message };
  }
  return {
    code: 'rank-revises',
    message: 'it keeps the top row so far. A better one may still come, and then replaces it.',
  };
}

function causeInGroups(failure: Failure, groups: Operator<'group-aggregate'>): Diagnosis {
  const bounds = ['start', 'end'].filter((bound) => groups.keys.some(({ window }) => window === bound));
  if (bounds.length === 1) {
    const message = `it groups by window_${bounds[0]} alone. Flink sees a window only in both bounds together. One of them is a plain value, whose group never closes.`;
    return { code: 'one-window-bound', message };
  }
  if (bounds.length === 2 && under(groups, ...JOINS).some((join) => under(join, 'window-assign').length > 0)) {
    const message =
      'a join stands between the window and the GROUP BY. After it, window_start and window_end are plain values, whose group never closes. Rows have to get their window after they are joined.';
    return { code: 'window-before-join', message };
  }
  if (
    bounds.length === 2 &&
    under(groups, 'window-assign').length > 0 &&
    /\bSESSION\s*\(/i.test(failure.submission.text)
  ) {
    const keys = allOf(groups.keys.filter(({ window }) => !window).map(({ text }) => text));
    const message = `its SESSION is not partitioned by the same columns as its GROUP BY${keys && ` (${keys})`}. Only PARTITION BY says whose rows keep a session open. With other keys, Flink plans an ordinary GROUP BY over the sessions.`;
    return { code: 'session-without-partition', message };
  }
  if (!failure.model.mergesRows) {
    return groups.aggregates.length === 0
      ? {
          code: 'needless-distinct',
          message:
            'it removes duplicates, as DISTINCT, UNION and a bare GROUP BY all do. That compares each row with all earlier ones. The batch model merges no rows.',
        }
      : {
          code: 'needless-group-by',
          message: 'GROUP BY revises a group whenever a row joins it. The batch model merges no rows.',
        };
  }
  const time = groups.keys.find((key) => timesRead(failure, key).length > 0);
  if (!time && groups.ttl > 0 && groups.aggregates.length > 0 && batchReadsEventTime(failure)) {
    const ttl = formatDuration(groups.ttl);
    const message = `GROUP BY has no window, and a TTL is not one. It does not start a group afresh every ${ttl}: it forgets a group only after ${ttl} without a row, by the wall clock.`;
    return { code: 'ttl-is-not-a-reset', message };
  }
  const reason =
    time && time.text.length <= LONGEST_QUOTED_KEY ? `To Flink ${time.text} is a plain value, so its` : 'Its';
  const message = `GROUP BY has no window. ${reason} groups never close, and each new row revises one.`;
  if (operators(failure, 'top-n').some((rank) => rank.limit > 1 && under(rank, 'group-aggregate').includes(groups))) {
    return {
      code: 'running-top-n',
      message: `${message} The ranking over them is a running Top-N, which passes on every change of place.`,
    };
  }
  return { code: 'group-by-without-window', message };
}

function firstRetraction({ trace }: Failure): string {
  for (const { event, changes } of trace.steps) {
    const change = changes.find(({ kind }) => kind !== '+I');
    if (!change) continue;
    return ` At ${showEvent(event)} it emitted ${showChange({ kind: change.kind, row: rowToJson(change.row, trace.columns) })}.`;
  }
  return '';
}
