// Lineage: which input rows an output row came from.
import type { Program } from '../model/engine.ts';
import { InvalidSubmission } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { Step } from '../model/trace.ts';
import { sameRow } from '../model/values.ts';

/** Then the rest of the rows count as needed. */
const MOST_REPLAYS = 400;

/**
 * The numbers of the input rows without which a change would not be emitted at its step. It only replays, so it is as
 * true of an operator as of SQL: a count comes from all its rows, and a maximum from one. `step` counts from 1, and
 * `change` from 0.
 */
export async function originOf(
  program: Program,
  events: readonly InputEvent[],
  step: number,
  change: number,
): Promise<number[]> {
  const input = events.slice(0, step);
  const { steps } = await program.replay(input);
  const wanted = steps[step - 1]?.changes[change];
  if (!wanted) return [];

  let replays = 0;
  const emittedFrom = async (kept: ReadonlySet<number>): Promise<boolean> => {
    if (++replays > MOST_REPLAYS) return false;
    const part = input.map((event, index) => (kept.has(index) ? event : standIn(event, steps[index])));
    try {
      const changes = (await program.replay(part)).steps[step - 1]?.changes ?? [];
      // With fewer rows before it, an update can become an insert. A retraction cannot stand for either.
      return changes.some(({ kind, row }) => kind[0] === wanted.kind[0] && sameRow(row, wanted.row));
    } catch (error) {
      if (error instanceof InvalidSubmission) return false;
      throw error;
    }
  };

  let needed = input.flatMap(({ type }, index) => (type === 'row' ? [index] : []));
  for (let size = Math.ceil(needed.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let from = 0; from < needed.length; ) {
      const fewer = needed.toSpliced(from, size);
      if (await emittedFrom(new Set(fewer))) needed = fewer;
      else from += size;
    }
  }
  return needed.map((index) => index + 1);
}

/** A row that is left out still moves time as it did, so one that only moved the watermark is no origin. */
function standIn(event: InputEvent, step: Step | undefined): InputEvent {
  if (event.type !== 'row') return event;
  const time = step?.watermarks[event.table];
  return time === undefined ? { type: 'wait', duration: 0 } : { type: 'watermark', table: event.table, time };
}
