// A result with more or fewer rows than the batch model's, because it groups differently.

import type { JsonRow } from '../../checks/finding.ts';
import { count, showRow } from '../../checks/show.ts';
import { formatDuration } from '../../model/time.ts';
import { allOf } from '../../model/words.ts';
import { batchPartition, batchReadsEventTime } from '../batch-model.ts';
import { batchRowsOf, differenceOf, resultOf } from '../difference.ts';
import { operators, outputTerm, under } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { showEvent } from '../words.ts';

export function windowForRunningTotal(failure: Failure): Diagnosis | undefined {
  const [window] = operators(failure, 'window-aggregate');
  if (!window || failure.spec.output.mode !== 'updating' || batchReadsEventTime(failure)) return undefined;
  const difference = differenceOf(failure);
  const [lost] = difference?.lost ?? [];
  const example =
    difference && lost ? ` By ${showEvent(difference.event)} the result should hold ${showRow(lost)}.` : '';
  return {
    code: 'window-for-running-total',
    message: `A window of ${formatDuration(window.size)} says nothing until the watermark closes it, and the next one starts from nothing. The batch model does not split by time: its groups never close, and move with every row.${example}`,
    place: window.place,
  };
}

export function overForGroupBy(failure: Failure): Diagnosis | undefined {
  const [over] = operators(failure, 'over-aggregate');
  if (!over || failure.trace.mode !== 'append' || failure.model.windows.length > 0 || !failure.model.groups)
    return undefined;
  const [rows, groups] = [resultOf(failure).length, failure.expected.length];
  if (rows <= groups) return undefined;
  return {
    code: 'over-for-group-by',
    message: `OVER emits a new row for every input row, once the watermark has reached it, and never takes one back. So the result ends with ${count(rows, 'row')}, where the batch model has ${groups}: one for each group.`,
    place: over.place,
  };
}

export function grainTooFine(failure: Failure): Diagnosis | undefined {
  const windowed = failure.spec.output.mode === 'append';
  const groups = operators(failure, windowed ? 'window-aggregate' : 'group-aggregate').at(-1);
  if (!groups) return undefined;
  const outputs = failure.spec.output.columns.map(({ name }) => outputTerm(failure, name));
  const unseen = groups.keys.find(({ text }) => !outputs.some((term) => term?.text === text));
  const shown = outputs.flatMap((term, index) =>
    term?.window || groups.keys.some(({ text }) => text === term?.text) ? index : [],
  );
  if (!unseen || shown.length === 0 || (windowed && !outputs.some((term) => term?.window))) return undefined;
  const [result, wanted] = [resultOf(failure), batchRowsOf(failure)];
  const sharing = (rows: JsonRow[], row: JsonRow): JsonRow[] =>
    rows.filter((other) => shown.every((i) => other[i] === row[i]));
  const whole = wanted.find((row) => sharing(wanted, row).length === 1 && sharing(result, row).length > 1);
  if (!whole) return undefined;
  return {
    code: 'grain-too-fine',
    message: `The query also groups by ${unseen.text}, which splits the batch model's row ${showRow(whole)} into ${sharing(result, whole).length}.`,
    place: groups.place,
  };
}

/** A ranking with other partitions than the batch model's. */
export function wrongPartition(failure: Failure): Diagnosis | undefined {
  const [rank, ...others] = operators(failure, 'deduplicate', 'top-n');
  const wanted = batchPartition(failure);
  if (!rank || others.length > 0 || !wanted || resultOf(failure).length === failure.expected.length) return undefined;
  const keys = rank.keys.map(({ text }) => text.toLowerCase());
  const finer = wanted.every((column) => keys.includes(column));
  const coarser = keys.every((column) => wanted.includes(column));
  if (finer === coarser || finer !== resultOf(failure).length > failure.expected.length) return undefined;
  const yours = keys.length === 0 ? 'all rows against each other' : `the rows of each ${allOf(keys)} on their own`;
  const message = `The query ranks ${yours}, and ends with ${count(resultOf(failure).length, 'row')}. The batch model ranks within each ${allOf(wanted)}, and has ${failure.expected.length}.`;
  return { code: 'wrong-partition', message, place: rank.place };
}

export function mergedRows(failure: Failure): Diagnosis | undefined {
  const groups = operators(failure, 'group-aggregate').at(-1);
  if (!groups || failure.model.mergesRows) return undefined;
  const wanted = batchRowsOf(failure).map(showRow);
  const twice = differenceOf(failure)
    ?.lost.map(showRow)
    .find((row) => wanted.indexOf(row) !== wanted.lastIndexOf(row));
  if (!twice || resultOf(failure).length >= wanted.length) return undefined;
  const [code, clause] =
    groups.aggregates.length === 0 ? ['needless-distinct', 'DISTINCT'] : ['needless-group-by', 'GROUP BY'];
  const message = `${twice} belongs in the result more than once, and ${clause} merged the copies. Equal rows are still separate rows.`;
  return { code, message, place: groups.place };
}

/** Right rows with noisy kinds. */
export function aggregateOfAggregate(failure: Failure): Diagnosis | undefined {
  const outer = operators(failure, 'group-aggregate').find((groups) => under(groups, 'group-aggregate').length > 1);
  const difference = differenceOf(failure);
  if (!outer || !findingOf(failure, 'wrong-kinds') || !difference) return undefined;
  if (difference.lost.length + difference.spare.length > 0) return undefined;
  const message =
    'The rows come out right, but one GROUP BY feeds another. The outer one takes the -U and the +U of an update one at a time, and emits the wrong total in between, or deletes the group.';
  return { code: 'aggregate-of-an-aggregate', message, place: outer.place };
}
