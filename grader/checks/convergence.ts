// The convergence check: is it the right answer? The changelog, folded, must equal DuckDB's.
import { batchAnswer } from '../batch/batch.ts';
import type { Scenario, Spec } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import { compareRows } from '../model/compare-rows.ts';
import { conform, conforms } from '../model/conform.ts';
import { continuesAfter, type InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { type Column, typeName } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { allOf } from '../model/words.ts';
import { describeDifference } from './describe-difference.ts';
import type { Finding, RowDifference } from './finding.ts';
import { foldFor, foldTrace } from './fold.ts';
import { count } from './show.ts';

/** The findings on one replay. They do not name the scenario: the caller knows whether it may be shown. */
export async function checkConvergence(spec: Spec, { events, stops }: Scenario, trace: Trace): Promise<Finding[]> {
  if (spec.output.converge === 'at-end' || columnFaults(spec, trace.columns).length > 0) {
    return checkAtEnd(spec, events, trace);
  }
  const fold = foldFor(trace);
  const stride = stops === undefined ? 1 : Math.ceil(events.length / (stops + 1));
  let due = false;
  for (const [index, { event, changes }] of trace.steps.entries()) {
    for (const change of changes) fold.apply(change);
    due ||= index + 1 >= events.length || (index + 1) % stride === 0;
    if (!due || continuesAfter(events, index)) continue;
    due = false;
    const rows = await differenceOf(spec, events.slice(0, index + 1), fold.rows(), trace.columns);
    if (rows) return [wrongRows(rows, event)];
  }
  return [];
}

/** Compares only the final result, whatever the spec's `converge`. */
export async function checkAtEnd(spec: Spec, events: readonly InputEvent[], trace: Trace): Promise<Finding[]> {
  const faults = columnFaults(spec, trace.columns);
  if (faults.length > 0) {
    const wanted = spec.output.columns.map(({ name, type }) => `${name} ${typeName(type)}`).join(', ');
    return [{ code: 'wrong-columns', message: `The result must have the columns (${wanted}), but ${allOf(faults)}.` }];
  }
  const rows = await differenceOf(spec, events, foldTrace(trace), trace.columns);
  return rows ? [wrongRows(rows, 'end')] : [];
}

/** A submission's rows in the spec's output columns and types. Undefined where its columns do not fit. */
export function asOutput(spec: Spec, rows: readonly Row[], columns: readonly Column[]): Row[] | undefined {
  return columnFaults(spec, columns).length > 0 ? undefined : conformRows(spec, rows, columns);
}

function conformRows({ output }: Spec, rows: readonly Row[], columns: readonly Column[]): Row[] {
  const sources = output.columns.map((wanted) => {
    const index = columns.findIndex((column) => sameName(column, wanted));
    return { index, from: at(columns, index).type, to: wanted.type };
  });
  return rows.map((row) => sources.map(({ index, from, to }) => conform(row[index] ?? null, from, to)));
}

async function differenceOf(
  spec: Spec,
  events: readonly InputEvent[],
  rows: readonly Row[],
  columns: readonly Column[],
): Promise<RowDifference | undefined> {
  const unmatched = compareRows(await batchAnswer(spec, events), conformRows(spec, rows, columns), spec.output.columns);
  return unmatched && describeDifference(unmatched, spec.output.columns);
}

function wrongRows(rows: RowDifference, event: number | 'end'): Finding {
  const parts = Object.entries({ missing: rows.missing, extra: rows.extra, changed: rows.changed })
    .filter(([, { length }]) => length > 0)
    .map(([word, { length }]) => `${count(length, 'row')} ${word}`);
  const summary = allOf(rows.omitted ? [...parts, `${rows.omitted} more`] : parts);
  const subject = event === 'end' ? 'Your changelog, folded,' : `After event ${event} your changelog, folded,`;
  const answer = event === 'end' ? 'the batch answer' : 'the batch answer so far';
  return { code: 'wrong-rows', message: `${subject} differs from ${answer}: ${summary}.`, event, rows };
}

function columnFaults({ output }: Spec, columns: readonly Column[]): string[] {
  const faults = output.columns.flatMap((wanted) => {
    const [found, ...repeats] = columns.filter((column) => sameName(column, wanted));
    if (!found) return [`\`${wanted.name}\` is missing`];
    if (repeats.length > 0) return [`\`${wanted.name}\` is repeated`];
    return conforms(found.type, wanted.type) ? [] : [`\`${found.name}\` is ${typeName(found.type)}`];
  });
  const extra = columns.filter((column) => !output.columns.some((wanted) => sameName(column, wanted)));
  const unnamed = (name: string): string => (/^EXPR\$\d+$/.test(name) ? ' (name an expression with AS)' : '');
  return [...faults, ...extra.slice(0, 10).map(({ name }) => `\`${name}\` is extra${unnamed(name)}`)];
}

function sameName(a: Column, b: Column): boolean {
  return a.name.toLowerCase() === b.name.toLowerCase();
}
