// When a window emits.
import { showChange } from '../../checks/show.ts';
import type { Diagnosis, Failure } from '../rule.ts';
import { showEvent, showTime } from '../words.ts';
import type { Slip } from './slip.ts';

export function mistimedWindow(slip: Slip, { model }: Failure): Diagnosis | undefined {
  const { event, input, changes, written, right, watermark } = slip;
  if (!model.groups || written.length === right.length || (watermark === undefined && input)) return undefined;
  const reached = watermark === undefined ? 'past every window' : `to ${showTime(watermark)}`;
  if (written.length < right.length) {
    const message = `You leave a window open at ${showEvent(event)}, which moves the watermark ${reached}. A window closes as soon as the watermark reaches its end.`;
    return { code: 'window-closes-late', message };
  }
  const [first] = changes;
  if (first && right.length === 0 && watermark !== undefined) {
    const message =
      input?.type === 'wait'
        ? `A wait moves the wall clock, and the watermark stays at ${showTime(watermark)}. Only rows move the watermark, and only the watermark closes a window.`
        : `You emit ${showChange(first)} when the watermark is only at ${showTime(watermark)}, which closes no window. It trails the newest row by the table's delay, since an earlier row can still come.`;
    return { code: 'window-closes-early', message };
  }
  const empty = changes.find(({ row }) => row.includes(0) || row.includes(null));
  const rule = 'A window comes into being with its first row, so one with no rows emits nothing.';
  return empty && { code: 'empty-window', message: `${showChange(empty)} is no row of the batch answer. ${rule}` };
}
