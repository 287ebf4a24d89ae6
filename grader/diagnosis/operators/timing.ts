// The right changes, at the wrong events.
import { NO_WATERMARK } from '../../model/table.ts';
import { arrivalsOf, isTimed } from '../arrivals.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showArrival, showTime } from '../words.ts';
import { type Moment, momentsOf } from './moments.ts';

export function emitsBeforeWatermark(failure: Failure): Diagnosis | undefined {
  if (failure.spec.output.mode !== 'append') return undefined;
  const moments = momentsOf(failure);
  const first = moments.find(({ changes, expected }) => changes.length !== expected?.length);
  if (!first?.expected || first.changes.length < first.expected.length || !emitsAsMany(moments)) return undefined;
  if (first.input?.type !== 'row') return undefined;
  const arrival = arrivalsOf(failure, first.input.table, first.event).at(-1);
  if (arrival?.event !== first.event || !isTimed(arrival)) return undefined;

  // By the end, every table that the operator reads has a watermark.
  const tables = Object.keys(moments.at(-1)?.watermarks ?? {});
  const watermarkOf = (table: string): number => first.watermarks[table] ?? NO_WATERMARK;
  const [slowest] = tables.sort((a, b) => watermarkOf(a) - watermarkOf(b));
  if (slowest === undefined || watermarkOf(slowest) >= arrival.time) return undefined;
  const state = slowest in first.watermarks ? `was still at ${showTime(watermarkOf(slowest))}` : 'had not yet started';
  return {
    code: 'emits-before-watermark',
    message:
      `The operator emitted as soon as ${showArrival(arrival)} arrived, when the watermark of ${slowest} ${state}. ` +
      'Until the watermark has caught up, a row that changes the answer can still come, and a +I cannot be taken ' +
      'back. An operator waits for the watermark with a timer.',
    event: first.event,
  };
}

export function emitsOnlyAtEnd(failure: Failure): Diagnosis | undefined {
  const moments = momentsOf(failure);
  const during = moments.slice(0, -1);
  const due = during.find(({ expected }) => expected?.length);
  if (!due || during.some(({ changes }) => changes.length > 0) || !emitsAsMany(moments)) return undefined;
  return {
    code: 'emits-only-at-end',
    message:
      `Nothing was emitted until the end of input, though a result was due at event ${due.event}. ` +
      'The end of input fires every timer that is left, but a real stream has no end. Which time are your timers set for?',
    event: due.event,
  };
}

function emitsAsMany(moments: readonly Moment[]): boolean {
  return moments.flatMap(({ changes }) => changes).length === moments.flatMap(({ expected = [] }) => expected).length;
}
