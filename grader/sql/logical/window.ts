import { formatDuration } from '../../model/time.ts';

/** `zone` is set where it lies on a local clock: its bounds are then local times, and a day may have 23 hours. */
export type Window = { readonly zone?: string } & (
  | { readonly kind: 'tumble'; readonly size: number; readonly offset: number }
  | { readonly kind: 'hop'; readonly size: number; readonly slide: number; readonly offset: number }
  | { readonly kind: 'cumulate'; readonly size: number; readonly step: number; readonly offset: number }
  | { readonly kind: 'session'; readonly gap: number }
);

export type WindowProperty = 'start' | 'end' | 'time';

/** The gap, for a session. */
export function windowSize(window: Window): number {
  return window.kind === 'session' ? window.gap : window.size;
}

/** With its intervals in the order in which a query writes them: `HOP(10min, 1h)`. */
export function printWindow(window: Window): string {
  const step = window.kind === 'hop' ? [window.slide] : window.kind === 'cumulate' ? [window.step] : [];
  const offset = window.kind !== 'session' && window.offset !== 0 ? [window.offset] : [];
  return `${window.kind.toUpperCase()}(${[...step, windowSize(window), ...offset].map(formatDuration).join(', ')})`;
}
