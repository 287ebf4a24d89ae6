// Timers that are never set, never fire, or fire at the wrong time.
import { showRow } from '../../checks/show.ts';
import { NO_WATERMARK } from '../../model/table.ts';
import { DAY } from '../../model/time.ts';
import type { Call } from '../../sandbox/journal.ts';
import type { Diagnosis } from '../rule.ts';
import { showEvent, showTime } from '../words.ts';
import { momentsOf } from './moments.ts';
import { type Deed, deeds, emissionsOf, type Observed, showKey, spareEmissions, whereOf } from './observed.ts';

/** No exercise's times are this close to 1970 unless its rows' are. */
const EARLY_1970 = 366 * DAY;

export function noOnTimer({ calls }: Observed): Diagnosis | undefined {
  const call = deeds(calls, 'miss').find(({ of }) => of === 'operator')?.call;
  if (!call) return undefined;
  return {
    code: 'no-on-timer',
    message:
      `A timer for the key ${showKey(call)} fired at ${showEvent(call.event)}, but the operator has no method ` +
      'named `onTimer`, so nothing happened.',
    event: call.event,
  };
}

export function noTimerSet({ allCalls, module, lost }: Observed): Diagnosis | undefined {
  const idle = deeds(allCalls, 'register').length + deeds(allCalls, 'collect').length === 0;
  if (!idle || lost.length === 0 || !/\bonTimer\b[\s\S]*\bcollect\b/.test(module.code)) return undefined;
  return {
    code: 'no-timer-set',
    message:
      'The operator has an `onTimer`, but sets no timer, here or on any written scenario, so that is never called and ' +
      'nothing is emitted. A watermark alone calls nothing.',
  };
}

export function timerIsNoEpochTime(observed: Observed): Diagnosis | undefined {
  const reference = ({ domain, call }: Deed<'register'>): number =>
    domain === 'PROCESSING_TIME' ? call.clock : Math.max(...watermarksOf(observed));
  const timer = deeds(observed.calls, 'register').find(
    (deed) => deed.time > 0 && deed.time < EARLY_1970 && reference(deed) > 10 * EARLY_1970,
  );
  if (!timer) return undefined;
  return {
    code: 'timer-in-1970',
    message:
      `At ${showEvent(timer.call.event)} the operator set a timer for ${timer.time}, which is ` +
      `${showTime(timer.time)}, so it was due at once. A timer takes a moment in epoch milliseconds: not a delay, ` +
      'and not seconds.',
    ...whereOf(observed, timer),
  };
}

export function eventTimeStandsStill(observed: Observed): Diagnosis | undefined {
  const { calls, allCalls } = observed;
  const due = momentsOf(observed).find(
    ({ input, changes, expected = [] }) => input?.type === 'wait' && changes.length < expected.length,
  );
  if (!due || deeds(allCalls, 'register').some(({ domain }) => domain === 'PROCESSING_TIME')) return undefined;
  const before = calls.filter(({ event }) => event !== 'end' && event <= Number(due.event));
  const newest = new Map(deeds(before, 'register').map((timer) => [timer.call.key?.id, timer]));
  const [pending] = [...newest.values()]
    .filter((timer) => !before.some((call) => fires(call, timer)))
    .sort((a, b) => a.time - b.time);
  if (!pending) return undefined;
  const watermark = Math.min(...Object.values(due.watermarks));
  const stood = Number.isFinite(watermark) ? `stayed at ${showTime(watermark)}` : 'had not started';
  return {
    code: 'event-time-stands-still',
    message:
      `A result was due in the wait at ${showEvent(due.event)}, but the operator's timers go by event time. The key ` +
      `${showKey(pending.call)} has one for ${showTime(pending.time)}, and the watermark ${stood}: only rows move ` +
      'it. When they stop, event time stops too, while the clock goes on.',
    ...whereOf(observed, pending),
    event: due.event,
  };
}

export function clockTimerForEventTime(observed: Observed): Diagnosis | undefined {
  const { calls, allCalls, lost, model } = observed;
  const timers = deeds(allCalls, 'register');
  if (lost[0] === undefined || model.columns.has('_proctime')) return undefined;
  if (timers.some(({ domain }) => domain === 'EVENT_TIME')) return undefined;
  const [timer] = deeds(calls, 'register');
  if (!timer) return undefined;
  return {
    code: 'timer-in-processing-time',
    message:
      `The timer that ${showEvent(timer.call.event)} set goes by processing time, which is the clock on the wall, ` +
      `and the result lacks ${showRow(lost[0])}. The batch model goes by the times in the rows, and only the ` +
      'watermark says how far those have come.',
    ...whereOf(observed, timer),
  };
}

export function timerNeverDeleted(observed: Observed): Diagnosis | undefined {
  for (const { call, row } of spareEmissions(observed)) {
    const timers = deeds(observed.calls.slice(0, observed.calls.indexOf(call)), 'register');
    const old = timers.find((timer) => fires(call, timer));
    const newer = timers.findLast((timer) => !timer.call.timer && timer.call.key?.id === call.key?.id);
    if (old?.domain !== 'PROCESSING_TIME' || !newer || newer.time <= old.time) continue;
    return {
      code: 'timer-never-deleted',
      message:
        `${showRow(row)} came from the timer that ${showEvent(old.call.event)} set for ${showTime(old.time)}. By ` +
        `then ${showEvent(newer.call.event)} had set a later one for the key ${showKey(call)}, but a new timer ` +
        'does not replace an old one: each fires unless it is deleted.',
      ...whereOf(observed, newer),
      event: call.event,
    };
  }
  return undefined;
}

export function timerTooEarly(observed: Observed): Diagnosis | undefined {
  const { calls } = observed;
  // Where only the timing is wrong, any emission may be the early one.
  const suspects = observed.spare.length > 0 ? spareEmissions(observed) : emissionsOf(observed);
  for (const { call, row } of suspects) {
    const later = calls.slice(calls.indexOf(call)).filter(({ timer }) => !timer);
    const again = deeds(later, 'register').find((timer) => timer.domain === 'EVENT_TIME' && fires(call, timer));
    if (!again || !onTime(again.call)) continue;
    return {
      code: 'timer-too-early',
      message:
        `The timer for the key ${showKey(call)} at ${showTime(again.time)} fired at ${showEvent(call.event)} and ` +
        `emitted ${showRow(row)}. Then ${showEvent(again.call.event)}, which was not late, set the same timer ` +
        "again. A timer fires as soon as the watermark reaches its time, so that must be no earlier than the last row's that it waits for.",
      ...whereOf(observed, again),
      event: call.event,
    };
  }
  return undefined;
}

function fires({ timer, key }: Call, { time, domain, call }: Deed<'register'>): boolean {
  return timer?.time === time && timer.domain === domain && key?.id === call.key?.id;
}

function onTime(call: Call): boolean {
  return (call.timestamp ?? NO_WATERMARK) > call.watermark;
}

function watermarksOf({ trace }: Observed): number[] {
  return trace.steps.flatMap(({ watermarks }) => Object.values(watermarks)).filter(Number.isFinite);
}
