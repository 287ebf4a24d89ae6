import { UsageError } from '../../model/errors.ts';
import { parseValue } from '../../model/parse-value.ts';
import type { Table } from '../../model/table.ts';
import { DAY, formatTimestamp, SECOND } from '../../model/time.ts';
import { type Column, type DataType, isTimestamp } from '../../model/types.ts';
import type { Row, Value } from '../../model/values.ts';
import { eventTimeOf } from '../../sql/tables.ts';

/** The stored column that says when a row happened, and how to write a time into it. */
export interface ClockColumn {
  readonly index: number;
  /** The shortest duration that it can tell apart. */
  readonly resolution: number;
  read(row: Row): number | null;
  write(time: number): Value;
}

/** The ways in which a stored column may hold the time that a computed one is made from, the finest first. */
const SPELLINGS: readonly { readonly resolution: number; spell(time: number): string }[] = [
  { resolution: 1, spell: (time) => `${time}` },
  { resolution: SECOND, spell: (time) => `${time / SECOND}` },
  { resolution: 1, spell: formatTimestamp },
  { resolution: SECOND, spell: (time) => formatTimestamp(time).slice(0, -4) },
  { resolution: SECOND, spell: (time) => `${new Date(time).toISOString().slice(0, -5)}Z` },
];

const PROBE = Date.UTC(2024, 2, 1, 9, 30, 15);

/** The source of the event time; in a table with no watermark, the first timestamp for which `free` holds. */
export function clockColumnOf(table: Table, free: (column: Column) => boolean): ClockColumn | undefined {
  const { watermark } = table;
  const index = table.columns.findIndex((column) =>
    watermark ? column.name === watermark.column : isTimestamp(column.type) && free(column),
  );
  const column = table.columns[index];
  if (!column) return watermark && sourceOfComputedTime(table, watermark.column);
  return {
    index,
    resolution: resolutionOf(column.type),
    read: (row) => (typeof row[index] === 'number' ? row[index] : null),
    write: (time) => time,
  };
}

export function resolutionOf({ precision }: DataType): number {
  return 10 ** Math.max(0, 3 - precision);
}

/** Inverts a computed event time by trial: which column, spelled how, moves it in step? */
function sourceOfComputedTime(table: Table, name: string): ClockColumn {
  const read = eventTimeOf(table);
  for (const [index, { type }] of table.columns.entries()) {
    for (const { resolution, spell } of SPELLINGS) {
      const write = (time: number): Value => parseValue(spell(time), type) ?? null;
      const shiftAt = (time: number): number =>
        tryRead(read, Array<Value>(table.columns.length).fill(null).with(index, write(time))) - time;
      const shift = shiftAt(PROBE);
      if (shift === shiftAt(PROBE + DAY + resolution)) {
        return { index, resolution, read, write: (time) => write(time - shift) };
      }
    }
  }
  throw new UsageError(
    `\`generate\` cannot set the event time \`${table.name}.${name}\`. ` +
      'Compute it from one column that holds a timestamp, its text, or epoch seconds or milliseconds.',
  );
}

/** NaN where the expression has no value for a spelling that it was not written for. */
function tryRead(read: (row: Row) => number | null, row: Row): number {
  try {
    return read(row) ?? Number.NaN;
  } catch {
    return Number.NaN;
  }
}
