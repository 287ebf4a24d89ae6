import type { JsonChange } from '../../checks/finding.ts';
import type { RowKind } from '../../model/change.ts';
import { rowToJson } from '../../model/format.ts';
import type { InputEvent } from '../../model/table.ts';
import type { Step } from '../../model/trace.ts';
import type { Failure } from '../rule.ts';

/** A step of the trace, beside its cause and what it should have been. */
export interface Moment extends Omit<Step, 'changes'> {
  readonly input: InputEvent | undefined;
  readonly changes: readonly JsonChange[];
  /** Only where the scenario gives the exact kinds of each event. */
  readonly expected: readonly RowKind[] | undefined;
}

export function momentsOf({ spec, scenario, trace }: Failure): Moment[] {
  const expected = spec.output.compare === 'exact' && scenario.expected?.timed ? scenario.expected.steps : [];
  return trace.steps.map((step, index) => ({
    ...step,
    input: scenario.events[index],
    changes: step.changes.map(({ kind, row }) => ({ kind, row: rowToJson(row, trace.columns) })),
    expected: expected[index],
  }));
}

export function kindsOf({ changes }: Moment): RowKind[] {
  return changes.map(({ kind }) => kind);
}
