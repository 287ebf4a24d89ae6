// Points at the very changes that make a replay fail, for a page to mark.
import type { Scenario, Spec } from '../course/exercise.ts';
import { adds } from '../model/change.ts';
import { rowToJson } from '../model/format.ts';
import type { Trace } from '../model/trace.ts';
import { asOutput, checkConvergence } from './convergence.ts';
import type { JsonRow, WrongChange } from './finding.ts';
import { foldFor } from './fold.ts';
import { firstWrongKind } from './kinds.ts';
import { showRow } from './show.ts';

/** `step` counts from 0. */
type Mark = WrongChange & { readonly step: number };

/** One list for each step of the trace. A change that is wrong in several ways is marked once. */
export async function wrongChanges(spec: Spec, scenario: Scenario, trace: Trace): Promise<WrongChange[][]> {
  const kind = firstWrongKind(spec, scenario, trace);
  const marks = [...(await wrongRows(spec, scenario, trace)), ...revisions(spec, trace), ...(kind ? [kind] : [])];
  const steps = trace.steps.map((): WrongChange[] => []);
  const marked = new Set<string>();
  for (const { step, ...mark } of marks) {
    if (mark.change !== undefined && marked.size === marked.add(`${step} ${mark.change}`).size) continue;
    steps[step]?.push(mark);
  }
  return steps;
}

/** A row that should not be in the result is blamed on the last change that added it. */
async function wrongRows(spec: Spec, scenario: Scenario, trace: Trace): Promise<Mark[]> {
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
  const blame = (row: JsonRow, expected: string): Mark => ({
    step: last,
    ...added.get(JSON.stringify(row))?.pop(),
    expected,
    row: true,
  });
  return [
    ...rows.changed.map(({ actual, expected }) => blame(actual, showRow(expected))),
    ...rows.extra.map((row) => blame(row, 'no such row, or one that is taken back later')),
    ...rows.missing.map((row) => ({ step: last, expected: `${showRow(row)} by now` })),
  ];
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
