// Output that comes too early, too late or never, because of a watermark.
import type { Place } from '../../model/errors.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import { formatDuration } from '../../model/time.ts';
import { QueryText } from '../../sql/syntax/query-text.ts';
import { arrivalsOf, isTimed } from '../arrivals.ts';
import { differenceOf } from '../difference.ts';
import { replayOn } from '../mend.ts';
import { joinedTables, operators } from '../plan.ts';
import { type Diagnosis, type Failure, findingOf } from '../rule.ts';
import { showArrival, showEvent, showTime } from '../words.ts';
import { whyNotIdle } from './idleness.ts';

/** A table that the student declared with another delay than the exercise's. */
export function wrongDelay(failure: Failure): Diagnosis | undefined {
  for (const { table, watermark, place } of operators(failure, 'source')) {
    const wanted = failure.spec.tables.find(({ name }) => name === table)?.watermark;
    if (!watermark || watermark.column !== wanted?.column || watermark.delay === wanted.delay) continue;
    const diagnosis = (watermark.delay > wanted.delay ? tooLong : tooShort)(failure, table, watermark.delay);
    if (diagnosis) return { ...diagnosis, place: clauseOf(failure, table) ?? place };
  }
  return undefined;
}

/** Where the student declared a table's watermark. The plan knows only where the table is read. */
function clauseOf({ submission }: Failure, table: string): Place | undefined {
  const { tokens } = new QueryText(submission.text);
  const words = tokens.map(({ start, end }) => submission.text.slice(start, end).replaceAll('`', '').toLowerCase());
  const declared = words.indexOf(table.toLowerCase());
  return tokens.find((_, at) => at > declared && words[at] === 'watermark' && words[at + 1] === 'for')?.place;
}

function tooLong(failure: Failure, table: string, delay: number): Diagnosis | undefined {
  const event = mistimed(failure, 'late');
  const watermark = event && watermarkAfter(failure, event, table);
  if (!event || watermark === undefined) return undefined;
  const message = `Nothing was emitted at ${showEvent(event)}, because the watermark of ${table} is still at ${showTime(watermark)}. It trails the newest row by your delay of ${formatDuration(delay)}, which is longer than the rows' disorder calls for, and all output waits for it.`;
  return { code: 'watermark-delay-too-long', message, event };
}

function tooShort(failure: Failure, table: string, delay: number): Diagnosis | undefined {
  const code = 'watermark-delay-too-short';
  const cause =
    delay < 0
      ? `Your watermark runs ${formatDuration(-delay)} ahead of the newest row, and it has to trail it.`
      : `Your delay of ${formatDuration(delay)} is less than the rows can be out of order.`;
  const event = mistimed(failure, 'early');
  if (!event && !differenceOf(failure)?.lost.length) return undefined;
  for (const row of arrivalsOf(failure, table).filter(isTimed)) {
    const watermark = watermarkAfter(failure, row.event - 1, table);
    // With the right delay too, such a row would be late.
    const lateAnyway = watermark !== undefined && row.time <= watermark + delay - (row.table.watermark?.delay ?? 0);
    if (watermark === undefined || row.time > watermark || lateAnyway) continue;
    const message = `${showArrival(row)} arrived when the watermark of ${table} was already at ${showTime(watermark)}, which promised that no such row would come. The query had not waited for it. ${cause}`;
    return { code, message, event: row.event };
  }
  const watermark = event && watermarkAfter(failure, event, table);
  if (!event || watermark === undefined) return undefined;
  const message = `The query answered at ${showEvent(event)}, because the watermark of ${table} was already at ${showTime(watermark)}. An earlier row could still have come. ${cause}`;
  return { code, message, event };
}

/** A temporal join waits for a dimension that has nothing to say. */
export function quietDimension(failure: Failure): Diagnosis | undefined {
  const event = mistimed(failure, 'late');
  if (!event || operators(failure, 'window-aggregate', 'window-top-n', 'over-aggregate').length > 0) return undefined;
  for (const join of operators(failure, 'temporal-join')) {
    const [facts, dimension] = joinedTables(join) ?? [];
    if (!facts || !dimension) continue;
    const [ahead, behind] = [facts, dimension].map((table) => watermarkAfter(failure, event, table));
    const waiting = arrivalsOf(failure, facts, event)
      .filter(isTimed)
      .find(({ time }) => ahead !== undefined && time <= ahead && (behind === undefined || time > behind));
    if (!waiting) continue;
    const state =
      behind === undefined
        ? `${dimension} has no watermark yet`
        : `the watermark of ${dimension} is still at ${showTime(behind)}`;
    const message = `Nothing was emitted at ${showEvent(event)}, because ${state}. A temporal join holds ${showArrival(waiting)} until both of its inputs have reached ${showTime(waiting.time)}, so a quiet table stops all output, with no error.`;
    return { code: 'quiet-table-holds-watermark', message, place: join.place, event };
  }
  return undefined;
}

/** Any operator with two inputs goes by the lower watermark. Tested by moving that one up. */
export async function quietInput(failure: Failure): Promise<Diagnosis | undefined> {
  const event = mistimed(failure, 'late');
  if (!event) return undefined;
  const marks = operators(failure, 'source')
    .filter(({ watermark }) => watermark)
    .map(({ table }) => ({ table, time: watermarkAfter(failure, event, table) ?? NO_WATERMARK }))
    .sort((a, b) => a.time - b.time);
  const [quiet, ahead] = [marks[0], marks.at(-1)];
  if (!quiet || !ahead || quiet.time === ahead.time) return undefined;
  const input = failure.scenario.events[event - 1];
  if (input?.type === 'row' && input.table === quiet.table) return undefined;
  const caughtUp = { type: 'watermark', table: quiet.table, time: ahead.time } as const;
  const { steps } = await replayOn(failure, [...failure.scenario.events.slice(0, event), caughtUp]);
  if (!steps[event]?.changes.length) return undefined;
  const state = quiet.time === NO_WATERMARK ? 'has not started' : `is still at ${showTime(quiet.time)}`;
  const cause = `Nothing was emitted at ${showEvent(event)}. The watermark of ${ahead.table} is at ${showTime(ahead.time)}, but that of ${quiet.table} ${state}, and a step that reads both goes by the lower one.`;
  const { code, message } = whyNotIdle(failure, quiet.table, event);
  return { code, message: `${cause} ${message}`, event };
}

/** The first event at which the right kinds came early, or did not come. */
function mistimed(failure: Failure, how: 'early' | 'late'): number | undefined {
  const { expected } = failure.scenario;
  const event = findingOf(failure, 'wrong-timing')?.event;
  if (typeof event !== 'number' || !expected?.timed) return undefined;
  const emitted = failure.trace.steps[event - 1]?.changes.length ?? 0;
  const fits = how === 'late' ? emitted === 0 : emitted > (expected.steps[event - 1]?.length ?? 0);
  return fits ? event : undefined;
}

function watermarkAfter({ trace }: Failure, event: number, table: string): number | undefined {
  const watermark = trace.steps[event - 1]?.watermarks[table];
  return Number.isFinite(watermark) ? watermark : undefined;
}
