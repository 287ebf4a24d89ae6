// Why a query's state grows with the stream.
import { formatDuration } from '../../model/time.ts';
import { batchReads, batchReadsVersions } from '../batch-model.ts';
import { type Join, joinedTables, operators, timesRead, under } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { joinToMax } from './latest-row.ts';
import { hasOneBound, isDirectComparison, timeConditions } from './time-bounds.ts';
import { whyNothingExpires } from './ttl.ts';

export function joinKeepsEveryRow(failure: Failure): Diagnosis | undefined {
  if (!findingOf(failure, 'state-grows')) return undefined;
  const running = failure.spec.state?.clock === 'running';
  const join = operators(failure, 'regular-join').find(({ inputs, ttl }) =>
    inputs.some(
      (input, side) => input.mode === 'append' && under(input, 'source').length > 0 && !(running && ttl[side]),
    ),
  );
  return join && { ...causeIn(failure, join), place: join.place };
}

function causeIn(failure: Failure, join: Join): Diagnosis {
  if (join === joinToMax(failure)) {
    const message =
      'A join to the MAX keeps every row that has ever arrived, in case the MAX should come to match it. A ranking needs only one row for each key.';
    return { code: 'join-to-max', message };
  }
  if (batchReads(failure, '_proctime') && join.ttl.includes(0)) return whyNothingExpires(failure, join);
  const ttl = Math.max(...join.ttl);
  if (ttl > 0 && failure.spec.state?.clock === 'frozen') {
    const message = `This is a regular join, and its TTL of ${formatDuration(ttl)} goes by the wall clock. That stands still in this check, as it nearly does when a job catches up on a backlog. Only a bound on event time lets the watermark drop rows.`;
    return { code: 'ttl-is-not-a-time-bound', message };
  }
  if (hasOneBound(failure, join)) {
    const message =
      'The join limits the time between its rows in one direction only, so it is a regular join and keeps every row. With a lower and an upper bound, the watermark can drop them.';
    return { code: 'one-time-bound', message };
  }
  const conditions = timeConditions(failure, join);
  const condition = conditions.find((term) => !isDirectComparison(term));
  if (conditions.length > 2 && !condition) {
    const message = `The join compares the two times in ${conditions.length} conditions. Flink plans an interval join only from exactly one lower and one upper bound, so this is a regular join and keeps every row.`;
    return { code: 'too-many-time-bounds', message };
  }
  if (condition) {
    const message = `Flink finds no time bound in ${condition.text}, so this is a regular join and keeps every row of both sides. It sees a bound only where the two time attributes are compared directly, give or take an INTERVAL.`;
    return { code: 'join-without-time-bounds', message };
  }
  if (conditions.length > 0) {
    const message =
      'Flink does not find both a lower and an upper bound between two time attributes here, so this is a regular join and keeps every row. A time that is computed before the join, in a view or a subquery, is a plain timestamp.';
    return { code: 'join-without-time-bounds', message };
  }
  const dimension = joinedTables(join)?.find((table) => batchReadsVersions(failure, table));
  const reason = dimension
    ? `in order to revise it whenever ${dimension} changes`
    : 'in case a partner should still come';
  return {
    code: 'regular-join-keeps-every-row',
    message: `A regular join keeps every row that it has seen, ${reason}.`,
  };
}

export function groupsNeverClose(failure: Failure): Diagnosis | undefined {
  if (!findingOf(failure, 'state-grows')) return undefined;
  for (const { keys, ttl, place } of operators(failure, 'group-aggregate')) {
    const time = keys.find((key) => key.window || timesRead(failure, key).length > 0);
    if (!time || (ttl > 0 && failure.spec.state?.clock === 'running')) continue;
    const message = `Time keeps bringing new values of ${time.text}, and an ordinary GROUP BY keeps each one's group for ever. Only a window is dropped when the watermark has passed it.`;
    return { code: 'groups-never-close', message, place };
  }
  return undefined;
}
