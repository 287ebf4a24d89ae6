import { at } from '../../model/arrays.ts';
import { InvalidSubmission, type Place } from '../../model/errors.ts';
import { type DataType, notNull, TIMESTAMP } from '../../model/types.ts';
import type { Expr } from '../expressions/expr.ts';
import { simplify } from '../expressions/simplify.ts';
import type { Window, WindowProperty } from '../logical/window.ts';

/** The intervals that each window takes, in the order of its arguments. */
export const WINDOW_INTERVALS: Readonly<Record<string, readonly string[]>> = {
  TUMBLE: ['SIZE'],
  HOP: ['SLIDE', 'SIZE'],
  CUMULATE: ['STEP', 'SIZE'],
  SESSION: ['GAP'],
};

export function constantInterval(expr: Expr, place: Place): number {
  const constant = simplify(expr);
  if (constant.kind === 'literal' && constant.type.kind === 'INTERVAL_DAY_TIME' && typeof constant.value === 'number') {
    return constant.value;
  }
  throw new InvalidSubmission(
    'window-interval',
    "A window needs a fixed interval in seconds, minutes, hours or days here, such as INTERVAL '1' HOUR.",
    place,
  );
}

/** `intervals` are those of WINDOW_INTERVALS, and may end with an offset. */
export function windowOf(name: string, intervals: readonly number[], place: Place): Window {
  const count = WINDOW_INTERVALS[name]?.length ?? 0;
  if (intervals.slice(0, count).some((interval) => interval <= 0)) {
    throw new InvalidSubmission('window-interval', `The intervals of ${name} must be greater than zero.`, place);
  }
  const [first, offset] = [at(intervals, 0), intervals[count] ?? 0];
  if (name === 'TUMBLE' && Math.abs(offset) >= first) {
    throw new InvalidSubmission('window-interval', "A TUMBLE window's offset must be less than its size.", place);
  }
  if (name === 'TUMBLE') return { kind: 'tumble', size: first, offset };
  if (name === 'HOP') return { kind: 'hop', slide: first, size: at(intervals, 1), offset };
  if (name === 'CUMULATE') return { kind: 'cumulate', step: first, size: at(intervals, 1), offset };
  return { kind: 'session', gap: first };
}

export function windowPropertyType(property: WindowProperty, time: DataType): DataType {
  return notNull(property === 'time' ? time : TIMESTAMP);
}
