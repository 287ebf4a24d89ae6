// Mistakes in keeping an updating result by hand.

import type { JsonChange } from '../../checks/finding.ts';
import { showChange, showRow } from '../../checks/show.ts';
import { adds } from '../../model/change.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { kindsOf, type Moment, momentsOf } from './moments.ts';

export function updateWithoutRetraction(failure: Failure): Diagnosis | undefined {
  const moments = updatingMoments(failure);
  if (moments.some((moment) => kindsOf(moment).includes('-U'))) return undefined;
  for (const { event, changes, expected } of moments) {
    const [change, ...others] = changes;
    if (!change || !adds(change.kind) || others.length > 0) continue;
    // With no expected kinds, a +U still shows that a row was meant to be replaced.
    if (expected ? expected.join() !== '-U,+U' : change.kind !== '+U') continue;
    return {
      code: 'update-without-retraction',
      message:
        `${showChange(change)} was emitted with no -U before it. In a changelog, ${change.kind} only adds a row: ` +
        'it replaces nothing, so the result now holds the old row as well as the new one.',
      event,
    };
  }
  return undefined;
}

export function retractsNewValue(failure: Failure): Diagnosis | undefined {
  const emitted = new Set<string>();
  for (const { event, changes } of updatingMoments(failure)) {
    for (const [index, change] of changes.entries()) {
      const [row, next] = [JSON.stringify(change.row), changes[index + 1]];
      if (adds(change.kind)) emitted.add(row);
      if (change.kind !== '-U' || emitted.has(row) || JSON.stringify(next?.row) !== row) continue;
      return {
        code: 'retracts-new-value',
        message:
          `${showChange(change)} takes back the new row, which has not been emitted yet, and so the old row stays. ` +
          'A -U repeats the row as it was before this event. Was the value read, or the object changed, too late?',
        event,
      };
    }
  }
  return undefined;
}

export function retractionAdded(failure: Failure): Diagnosis | undefined {
  const moment = emptying(failure);
  const [before, after] = moment?.changes ?? [];
  if (moment?.input?.type !== 'row' || !before || !after || !grew(before, after)) return undefined;
  return {
    code: 'retraction-added',
    message:
      `Event ${moment.event} is a ${moment.input.kind}, which takes a row out of ${moment.input.table}, yet the ` +
      `result grew from ${showRow(before.row)} to ${showRow(after.row)}. Only +I and +U add their row.`,
    event: moment.event,
  };
}

export function emptiedGroupKept(failure: Failure): Diagnosis | undefined {
  const moment = emptying(failure);
  const last = moment?.changes.at(-1);
  if (!moment || (last && !adds(last.kind))) return undefined;
  const what = last ? `emitted ${showChange(last)}` : 'emitted nothing, so its row stays in the result';
  return {
    code: 'emptied-group-kept',
    message:
      `Event ${moment.event} takes away the last row of a group, and the operator ${what}. ` +
      'A group with no rows has no row in the batch answer, so its old row must leave, as -D.',
    event: moment.event,
  };
}

/** A check that only a restart failed has no wrong change to explain. */
function updatingMoments(failure: Failure): Moment[] {
  const explainable = failure.check === 'changelog' || failure.findings.some(({ code }) => code === 'wrong-rows');
  return failure.spec.output.mode === 'updating' && explainable ? momentsOf(failure) : [];
}

/** The first event with wrong kinds, if it is a retraction that should have removed an aggregate's row. */
function emptying(failure: Failure): Moment | undefined {
  const moment = updatingMoments(failure).find((step) => kindsOf(step).join() !== step.expected?.join());
  const retracts = moment?.input?.type === 'row' && !adds(moment.input.kind);
  return retracts && failure.model.groups && moment.expected?.join() === '-D' ? moment : undefined;
}

/** Whether some number rose from a retracted row to its successor, and none fell. */
function grew(before: JsonChange, after: JsonChange): boolean {
  const steps = after.row.map((value, index) => Number(value) - Number(before.row[index]));
  return !adds(before.kind) && steps.some((step) => step > 0) && !steps.some((step) => step < 0);
}
