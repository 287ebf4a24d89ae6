// Windows other than the periods that the batch model groups by.

import type { JsonRow } from '../../checks/finding.ts';
import { count } from '../../checks/show.ts';
import { formatDuration, parseDuration } from '../../model/time.ts';
import { batchReads, batchReadsEventTime } from '../batch-model.ts';
import { batchRowsOf, changedValues, resultOf } from '../difference.ts';
import { operators, outputTerm } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { showTime } from '../words.ts';

export function processingTimeWindow(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').find(({ time }) => time.timeAttribute === 'proctime');
  if (!window || !batchReadsEventTime(failure) || batchReads(failure, '_proctime')) return undefined;
  const message =
    'The window goes by processing time: a row falls where the wall clock stood when it arrived, and only that clock closes a window. The batch model goes by event time.';
  return { code: 'window-in-processing-time', message, place: window.place };
}

export function overlappingWindows(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').at(-1);
  if (window?.window !== 'hop' && window?.window !== 'cumulate') return undefined;
  const [rows, periods] = [resultOf(failure).length, failure.expected.length];
  if (rows <= periods || failure.model.truncatesTo.length === 0) return undefined;
  const message = `${window.window.toUpperCase()} windows overlap, so a row counts in several, and the result has ${count(rows, 'row')}. The batch model puts each row in one period, and has ${periods}.`;
  return { code: 'overlapping-windows', message, place: window.place };
}

export function wrongWindowSize(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').at(-1);
  const units = ['second', 'minute', 'hour', 'day'].filter((unit) => failure.model.truncatesTo.includes(unit));
  if (window?.window !== 'tumble' || units.length !== 1 || findingOf(failure, 'wrong-columns')) return undefined;
  // Windows under a further GROUP BY may be summed into longer ones.
  if (window.size === parseDuration(`1 ${units[0]}`) || failure.trace.mode !== 'append') return undefined;
  const message = `The windows are ${formatDuration(window.size)} long, but the batch model groups by the ${units[0]}.`;
  return { code: 'wrong-window-size', message, place: window.place };
}

/** Another of the window's columns than the one that the batch model gives. */
export function wrongWindowColumn(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').at(-1);
  if (!window || changedValues(failure).length === 0) return undefined;
  const positions = { start: 0, end: window.size, time: window.size - 1 };
  const names = { start: 'start', end: 'end', time: 'last millisecond' };
  for (const [index, { name }] of failure.spec.output.columns.entries()) {
    const own = outputTerm(failure, name)?.window;
    if (!own) continue;
    const times = (rows: JsonRow[], shift: number): string =>
      rows
        .map((row) => Date.parse(`${row[index]}Z`) + shift)
        .sort()
        .join();
    for (const wanted of ['start', 'end'] as const) {
      const shift = positions[own] - positions[wanted];
      if (shift === 0 || times(resultOf(failure), 0) !== times(batchRowsOf(failure), shift)) continue;
      const distance = `${formatDuration(Math.abs(shift))} ${shift > 0 ? 'late' : 'early'}`;
      const message = `Every ${name} is ${own === 'time' ? 'off' : distance}: it is the ${names[own]} of its window, and the batch model gives the ${wanted}.`;
      return { code: `window-${own}-for-${wanted}`, message, place: window.place };
    }
  }
  return undefined;
}

export function rowTimeForWindowStart(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').at(-1);
  if (window?.window !== 'tumble') return undefined;
  for (const { term, expected, actual, index } of changedValues(failure)) {
    const [wanted = NaN, got = NaN] = [expected, actual].map((row) => Date.parse(`${row[index]}Z`));
    if (!/^(MIN|MAX|FIRST_VALUE)\(/.test(term.text) || wanted !== got - (got % window.size)) continue;
    const message = `${term.text} is the time of one of the window's rows, ${showTime(got)}. The batch model gives the start of the window itself, ${showTime(wanted)}.`;
    return { code: 'row-time-for-window-start', message };
  }
  return undefined;
}

export function windowWithoutGroupBy(failure: Failure): Diagnosis | undefined {
  const [window] = operators(failure, 'window-assign');
  const merging = operators(
    failure,
    'window-aggregate',
    'group-aggregate',
    'window-top-n',
    'top-n',
    'deduplicate',
    'over-aggregate',
  );
  if (!window || merging.length > 0 || !failure.model.groups) return undefined;
  const message =
    'A window function in FROM only adds the columns window_start and window_end to each row, and passes it on at once. Nothing waits or adds up until a GROUP BY has both of them.';
  return { code: 'window-without-group-by', message, place: window.place };
}

export function overForWindow(failure: Failure): Diagnosis | undefined {
  const { model, spec } = failure;
  const [over] = operators(failure, 'over-aggregate');
  const byPeriod =
    model.groups &&
    model.windows.length === 0 &&
    model.durations.length > 0 &&
    model.joins.every(({ table }) => !table);
  if (
    !over ||
    !byPeriod ||
    spec.output.mode !== 'append' ||
    operators(failure, 'window-aggregate', 'group-aggregate').length > 0
  )
    return undefined;
  const message = `OVER gives one row for each input row, and looks back from that row's own time. The batch model has one row for each period, which ends at a fixed time, whenever its rows came.`;
  return { code: 'over-for-window', message, place: over.place };
}

export function windowJoinForInterval(failure: Failure): Diagnosis | undefined {
  const { truncatesTo, functions, durations } = failure.model;
  const [join] = operators(failure, 'window-join');
  if (!join || truncatesTo.length > 0 || functions.has('time_bucket') || durations.length === 0) return undefined;
  const message =
    'A window join pairs only rows that fall into the same fixed window, and waits until that closes. Two rows a minute apart can lie in two windows. The batch model measures the time from one row to the other.';
  return { code: 'window-join-for-interval', message, place: join.place };
}
