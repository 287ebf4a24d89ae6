// A running result that has come apart from what the operator emitted, or from its input.
import { showChange, showRow, showValue } from '../../checks/show.ts';
import { adds } from '../../model/change.ts';
import { rowToJson, sameJson } from '../../model/format.ts';
import { differenceOf } from '../difference.ts';
import { type Diagnosis, findingOf } from '../rule.ts';
import { showEvent } from '../words.ts';
import { deeds, emissionsOf, type Observed, showKey, whereOf } from './observed.ts';

export function retractedValueAdded(observed: Observed): Diagnosis | undefined {
  const { spec, scenario } = observed;
  const difference = differenceOf(observed);
  const [wrong, event] = [difference?.changed[0], difference?.event];
  const input = typeof event === 'number' ? scenario.events[event - 1] : undefined;
  const table = spec.tables.find(({ name }) => input?.type === 'row' && name === input.table);
  if (!wrong || !table || input?.type !== 'row' || adds(input.kind)) return undefined;
  for (const [index, { name }] of spec.output.columns.entries()) {
    const excess = Number(wrong.actual[index]) - Number(wrong.expected[index]);
    const value = rowToJson(input.row, table.columns).find((own) => Math.abs(excess - 2 * Number(own)) < 1e-9);
    if (!excess || value === undefined) continue;
    return {
      code: 'retraction-added',
      message:
        `Event ${event} is a ${input.kind}, which takes a row out of ${table.name}, yet its ${showValue(value)} was ` +
        `added to ${name}: you have ${showRow(wrong.actual)} where the batch model has ${showRow(wrong.expected)}.`,
      event,
    };
  }
  return undefined;
}

export function retractsAnotherRow(observed: Observed): Diagnosis | undefined {
  if (!findingOf(observed, 'absent-retraction')) return undefined;
  const emissions = emissionsOf(observed);
  for (const [index, emission] of emissions.entries()) {
    const { kind, row, call } = emission;
    const earlier = emissions.slice(0, index);
    const copies = earlier.reduce(
      (sum, other) => sum + (sameJson(other.row, row) ? (adds(other.kind) ? 1 : -1) : 0),
      0,
    );
    if (adds(kind) || copies > 0) continue;
    const last = earlier.findLast((other) => other.call.key?.id === call.key?.id);
    const start = `${showChange(emission)} takes back a row that is not in the result.`;
    const where = whereOf(observed, emission);
    if (!last) {
      const message = `${start} Nothing had been emitted for the key ${showKey(call)}: a first row has no -U before it.`;
      return { code: 'retracts-first-row', message, ...where };
    }
    const since = `The last change for the key ${showKey(call)} was ${showChange(last)}, at ${showEvent(last.call.event)}`;
    if (adds(last.kind)) {
      const message = `${start} ${since}, and a retraction must repeat that row exactly, so state must hold what was emitted.`;
      return { code: 'retracts-another-row', message, ...where };
    }
    const left = deeds([call], 'read').find(({ found }) => found.length > 0);
    if (last.call === call || !left) return undefined;
    const message = `${start} ${since}, but ${left.state} was not cleared with it, so the row still seemed to be there.`;
    return { code: 'state-outlives-row', message, ...where };
  }
  return undefined;
}
