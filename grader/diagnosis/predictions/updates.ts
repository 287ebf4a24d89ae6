// How an updating query changes its result.
import { showChange, showRow } from '../../checks/show.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { addedBy, among, removedBy, type Slip } from './slip.ts';

export function wrongKindsOfUpdate({ changes, written, right, leaves: [old] }: Slip): Diagnosis | undefined {
  const [first, second] = changes;
  const is = (kinds: string, wanted: string): boolean => written.join(' ') === kinds && right.join(' ') === wanted;
  if (!first || !old) return undefined;
  if (is('+U', '-U +U') || is('+I', '-U +U')) {
    const message = `${showChange(first)} has no -U before it. In a changelog ${first.kind} only adds a row, and replaces nothing. So your result holds ${showRow(old)} as well as the new row.`;
    return { code: 'update-without-retraction', message };
  }
  if (is('-U +U', '-U +U') && second && among([second.row], first.row)) {
    const message = `${showChange(first)} takes back the new row, which has not been emitted yet, so the old row stays. A -U repeats the row as it was before this event.`;
    return { code: 'retracts-new-value', message };
  }
  if (is('+U -U', '-U +U') || is('+I -D', '-D +I')) {
    const message = `After ${showChange(first)}, the result would hold both the old row and the new one. Flink takes the old row back first.`;
    return { code: 'retraction-comes-first', message };
  }
  if (is('-D +I', '-U +U')) {
    const message = `${showChange(first)} says that the row is gone, and it has only changed. -D and +I fold to the same result, but a reader that keeps one row for each key would see the key vanish and come back.`;
    return { code: 'update-as-delete', message };
  }
  if (!is('-U +U', '-D +I')) return undefined;
  const message = `-U and +U are two versions of one row. Here one row, ${showRow(old)}, leaves the result, and another enters it. That folds to the same result, but the kinds differ.`;
  return { code: 'delete-as-update', message };
}

export function needlessRetraction(slip: Slip): Diagnosis | undefined {
  const [row] = removedBy(slip);
  if (!row || slip.leaves.length > 0 || slip.right.some((kind) => kind.startsWith('-'))) {
    return undefined;
  }
  const message = `You take back ${showRow(row)}, but this event takes no row out of the batch answer. A query retracts only a row that it has emitted, and that is no longer true.`;
  return { code: 'needless-retraction', message };
}

export function changeLeftOut(slip: Slip, { trace }: Failure): Diagnosis | undefined {
  if (slip.written.length > 0 || slip.right.length === 0 || slip.enters.length + slip.leaves.length === 0) {
    return undefined;
  }
  if (trace.steps.find(({ changes }) => changes.length > 0)?.event === 'end') {
    const message =
      'You wait for the end of input, as a batch does. A real stream has no end, so an updating query answers after every event, and corrects itself later.';
    return { code: 'waits-for-the-end', message };
  }
  const message = `You wrote no change under event ${slip.event}, but it changes the batch answer. Work out that answer before and after the event: the changes are the difference.`;
  return { code: 'change-left-out', message };
}

export function wrongPadding(slip: Slip, { model, spec }: Failure): Diagnosis | undefined {
  if (!model.joins.some(({ type }) => ['left', 'right', 'full'].includes(type))) return undefined;
  // A NULL may also be an input's own.
  if (spec.tables.some(({ columns }) => columns.some(({ type }) => type.nullable))) return undefined;
  const [added, removed] = [addedBy(slip), removedBy(slip)];
  const missing = slip.enters.find((row) => row.includes(null));
  if (missing && added.length === 0) {
    const message = `The row of event ${slip.event} has no partner yet. An outer join cannot know whether one will come, and does not wait: it emits the row at once, padded with NULL.`;
    return { code: 'padded-row-missing', message };
  }
  const kept = slip.leaves.find((row) => row.includes(null));
  if (kept && removed.length === 0 && added.length > 0) {
    const message = `${showRow(kept)} is still in your result. It said that there is no partner, and event ${slip.event} brings one. A new row replaces nothing, so the join has to take the padded row back.`;
    return { code: 'padded-row-kept', message };
  }
  const needless = added.find((row) => row.includes(null));
  if (!needless || missing) return undefined;
  const reason =
    slip.enters.length > 0
      ? 'this row has a partner. The join remembers the rows of both sides, whichever came first'
      : 'the batch answer gains no row here. An outer join pads only the rows of the side that it keeps. A row of the other side waits in state for a partner';
  return { code: 'needless-padded-row', message: `${showRow(needless)} is padded with NULL, but ${reason}.` };
}
