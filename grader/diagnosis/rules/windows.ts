// Windows other than the periods that the batch model groups by.

import type { JsonRow } from '../../checks/finding.ts';
import { count } from '../../checks/show.ts';
import { formatDuration, parseDuration } from '../../model/time.ts';
import { batchReads, batchReadsEventTime } from '../batch-model.ts';
import { batchRowsOf, changedValues, resultOf } from '../difference.ts';
import { operators, outputTerm } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';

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

export function windowEndForStart(failure: Failure): Diagnosis | undefined {
  const window = operators(failure, 'window-aggregate').at(-1);
  const index = failure.spec.output.columns.findIndex(({ name }) => outputTerm(failure, name)?.window === 'end');
  if (!window || index < 0 || changedValues(failure).length === 0) return undefined;
  const times = (rows: JsonRow[], shift: number): string =>
    rows
      .map((row) => Date.parse(`${row[index]}Z`) + shift)
      .sort()
      .join();
  if (times(resultOf(failure), 0) !== times(batchRowsOf(failure), window.size)) return undefined;
  const column = failure.spec.output.columns[index]?.name;
  const message = `Every ${column} is ${formatDuration(window.size)} late: it is the end of its window, and the batch model gives the start.`;
  return { code: 'window-end-for-start', message, place: window.place };
}
