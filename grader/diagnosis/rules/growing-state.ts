// Why a query's state grows with the stream.
import { located } from '../../model/explanation.ts';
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
  if ((join.joinType === 'semi' || join.joinType === 'anti') && timeConditions(failure, join).length > 0) {
    const [written, instead] =
      join.joinType === 'semi'
        ? ['EXISTS or IN', 'a JOIN']
        : ['NOT EXISTS or NOT IN', 'a LEFT JOIN that keeps the padded rows'];
    const message = `A subquery with ${written} becomes ${join.joinType === 'semi' ? 'a semi' : 'an anti'} join. Flink has no interval form of that, so it keeps every row, whatever bounds on time the subquery has. Only as ${instead} can it be an interval join.`;
    return { code: 'subquery-is-no-interval-join', message };
  }
  if (batchReads(failure, '_proctime') && join.ttl.includes(0)) return whyNothingExpires(failure, join);
  const ttl = Math.max(...join.ttl);
  if (ttl > 0 && failure.spec.state?.clock === 'frozen') {
    const message = `This is a regular join, and its TTL of ${formatDuration(ttl)} goes by the wall clock. That stands still in this check, as it nearly does when a job catches up on a backlog. Only a bound on event time lets the watermark drop rows.`;
    return { code: 'ttl-is-not-a-time-bound', message };
  }
  const [table, ...others] = new Set(under(join, 'source').map((source) => source.table));
  if (others.length === 0 && timeConditions(failure, join).length === 0) {
    const message = `A join of ${table} to itself is a regular join like any other. It keeps every row twice, once on each side, in case a partner should still come. OVER can look back at earlier rows, and keeps only what it needs.`;
    return { code: 'self-join-keeps-every-row', message };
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
    const earlier = join.inputs.flatMap((input) => under(input, 'regular-join', 'group-aggregate')).at(-1);
    const step = earlier?.operator === 'regular-join' ? 'another regular join' : 'a GROUP BY';
    const reason = earlier
      ? `One of its inputs comes out of ${step}, whose times are plain timestamps.`
      : 'Each bound needs the two watermarked columns themselves: a time that is computed before the join is a plain timestamp.';
    const message = `Flink does not find both a lower and an upper bound between two time attributes here, so this is a regular join and keeps every row. ${reason}`;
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

/** Where only one operator has state that time does not clear, it is the one that grows. */
export function onlyUnboundedOperator(failure: Failure): Diagnosis | undefined {
  const unbounded = ['keys', 'nothing', ...(failure.spec.state?.clock === 'frozen' ? ['ttl', 'clock'] : [])];
  const [node, ...others] =
    failure.trace.plan?.nodes.filter(({ state }) => state && unbounded.includes(state.bound)) ?? [];
  if (!findingOf(failure, 'state-grows') || !node?.state || others.length > 0) return undefined;
  const { keeps, bound } = node.state;
  const until =
    bound === 'ttl' || bound === 'clock'
      ? 'Only the wall clock clears that, and it stands still in this check'
      : 'The watermark never clears that';
  return {
    code: 'state-is-never-cleared',
    message: `${located(node)} keeps ${keeps}. ${until}, so it grows for as long as new keys or values come.`,
  };
}
