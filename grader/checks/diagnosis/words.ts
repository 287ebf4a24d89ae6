import { formatTimestamp } from '../../model/time.ts';
import { showRow } from '../show.ts';
import type { Arrival } from './arrivals.ts';

/** To the minute, unless it has seconds. */
export function showTime(time: number): string {
  return formatTimestamp(time).replace(/(:00)?\.000$/, '');
}

/** `orders(1, EUR, 100.00)`, as the report lists the input. */
export function showArrival({ table, row }: Arrival): string {
  return table.name + showRow(row);
}

export function showEvent(event: number | 'end'): string {
  return event === 'end' ? 'the end of input' : `event ${event}`;
}
