// Points at the very changes that make a replay fail, for a page to mark.
import type { Scenario, Spec } from '../course/exercise.ts';
import { adds } from '../model/change.ts';
import { rowToJson, sameJson } from '../model/format.ts';
import type { Trace } from '../model/trace.ts';
import { asOutput, checkConvergence } from './convergence.ts';
import type { JsonRow, WrongChange } from './finding.ts';
import { foldFor } from './fold.ts';
import { firstWrongKind } from './kinds.ts';
import { showRow } from './show.ts';

/** `step` counts from 0. */
type Mark = WrongChange & { readonly step: number };

/** DuckDB's answer after each step, where it was computed. */
type Batches = readonly (readonly JsonRow[] | undefined)[];

/** One list for each step of the trace. A change that is wrong in several ways is marked once. */
export async function wrongChanges(
  spec: Spec,
  scenario: Scenario,
  trace: Trace,
  batches: Batches,
): Promise<WrongChange[][]> {
  const kind = firstWrongKind(spec, scenario, trace);
  const marks = [
    ...(await wrongRows(spec, scenario, trace, batches)),
    ...revisions(spec, trace),
    ...(kind ? [kind] : []),
  ];
  const steps = trace.steps.map((): WrongChange[] => []);
  const marked = new Set<string>();
  for (const { step, ...mark } of marks) {
    if (mark.change !== undefined && marked.size === marked.add(`${step} ${mark.change}`).size) continue;
    steps[step]?.push(mark);
  }
  return steps;
}

/** A row that should not be in the result is blamed on the last change that added it, unless it was right then. */
async function wrongRows(spec: Spec, scenario: Scenario, trace: Trace, batches: Batches): Promise<Mark[]> {
  const [{ rows, event } = {}] = await checkConvergence(spec, scenario, trace);
  if (!rows) return [];
  const last = trace.steps.findIndex((step) => step.event === event);
  const added = new Map<string, { step: number; change: number }[]>();
  for (const [step, { changes }] of trace.steps.slice(0, last + 1).entries()) {
    const output = asOutput(
      spec,
      changes.map(({ row }) => row),
      trace.columns,
    );
    for (const [change, { kind }] of changes.entries()) {
      if (!adds(kind)) continue;
      const key = JSON.stringify(rowToJson(output?.[change] ?? [], spec.output.columns));
      if (!added.has(key)) added.set(key, []);
      added.get(key)?.push({ step, change });
    }
  }
  const blame = (row: JsonRow, expected: string): Mark => {
    const adder = added.get(JSON.stringify(row))?.pop();
    const step = adder && spec.output.mode === 'updating' ? outdatedAt(row, adder.step, batches) : undefined;
    if (step !== undefined && step <= last) return { step, expected: `${showRow(row)} to be taken back` };
    return { step: last, ...adder, expected, row: true };
  };
  return [
    ...rows.changed.map(({ actual, expected }) => blame(actual, showRow(expected))),
    ...rows.extra.map((row) => blame(row, 'no such row, or one that is taken back later')),
    ...rows.missing.map((row) => ({ step: last, expected: `${showRow(row)} by now` })),
  ];
}

/** The step that took a row out of the batch answer, if the row was in it after step `from`. */
function outdatedAt(row: JsonRow, from: number, batches: Batches): number | undefined {
  const holds = (step: number): boolean | undefined => batches[step]?.some((other) => sameJson(other, row));
  let step = from;
  while (holds(step)) step++;
  return step > from && holds(step) === false ? step : undefined;
}

/** Changes that an append-only exercise forbids, and retractions of what is not there. */
function revisions({ output }: Spec, trace: Trace): Mark[] {
  const fold = foldFor(trace);
  return trace.steps.flatMap(({ changes }, step) =>
    changes.flatMap((emitted, change) => {
      const absent = !fold.apply(emitted) && !adds(emitted.kind);
      if (output.mode === 'append' && emitted.kind !== '+I') return [{ step, change, expected: 'only +I' }];
      return absent ? [{ step, change, expected: 'a row that is in the result' }] : [];
    }),
  );
}
