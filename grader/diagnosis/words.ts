import { showRow } from '../checks/show.ts';
import { DAY, formatTimestamp, HOUR, MINUTE, SECOND } from '../model/time.ts';
import { cutTo } from '../model/words.ts';
import type { Arrival } from './arrivals.ts';

export function showTime(time: number): string {
  return formatTimestamp(time).replace(/\.000$/, '');
}

/** `orders(1, EUR, 100.00)`, as the report lists the input. */
export function showArrival({ table, row }: Arrival): string {
  return table.name + showRow(row);
}

export function showEvent(event: number | 'end'): string {
  return event === 'end' ? 'the end of input' : `event ${event}`;
}

/** Where a message compares times of one day, the date is only in the way. */
export function withoutSharedDate(message: string): string {
  const date = /\d{4}-\d\d-\d\d (?=\d\d:\d\d:\d\d)/g;
  const dates = message.match(date) ?? [];
  return dates.length > 1 && new Set(dates).size === 1 ? message.replace(date, '') : message;
}

/** A call that reads the wall clock. */
export const WALL_CLOCK: RegExp =
  /\b(?:(?:NOW|PROCTIME|CURRENT_ROW_TIMESTAMP) ?\( ?\)|(?:CURRENT_(?:TIMESTAMP|TIME|DATE)|LOCALTIME(?:STAMP)?)\b)/i;

/** A piece of a student's query, short enough to quote. */
export function shortened(sql: string): string {
  return cutTo(sql, 120);
}

/** As a literal of Flink SQL. */
export function intervalOf(duration: number): string {
  const units = Object.entries({ DAY, HOUR, MINUTE, SECOND });
  const [unit, length] = units.find(([, candidate]) => duration % candidate === 0) ?? ['SECOND', SECOND];
  return `INTERVAL '${duration / length}' ${unit}${duration / length < 100 ? '' : '(6)'}`;
}
