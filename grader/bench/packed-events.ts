// As objects, a million events take 160 MB. Here they lie in columns, and become objects only as a replay reads them.
import { at } from '../model/arrays.ts';
import { type Packed, packColumn, packNumbers } from '../model/packed-values.ts';
import type { Events } from '../model/table.ts';
import type { Value } from '../model/values.ts';
import type { RowEvent } from './workloads.ts';

const BLOCK_EVENTS = 1024;

interface Block {
  readonly length: number;
  /** Which part each event belongs to. */
  readonly partOf: Packed<number>;
  /** One for each table and kind. */
  readonly parts: readonly (Pick<RowEvent, 'table' | 'kind'> & { readonly columns: readonly Packed<Value>[] })[];
}

export function packEvents(events: Iterable<RowEvent>): Events {
  const blocks: Block[] = [];
  let open: RowEvent[] = [];
  for (const event of events) {
    if (open.push(event) < BLOCK_EVENTS) continue;
    blocks.push(blockOf(open));
    open = [];
  }
  blocks.push(blockOf(open));
  return {
    length: blocks.reduce((sum, { length }) => sum + length, 0),
    *[Symbol.iterator]() {
      for (const { length, partOf, parts } of blocks) {
        const taken = parts.map(() => 0);
        for (let index = 0; index < length; index++) {
          const part = partOf(index);
          const { table, kind, columns } = at(parts, part);
          const nth = at(taken, part);
          taken[part] = nth + 1;
          const row = new Array<Value>(columns.length);
          for (let column = 0; column < row.length; column++) row[column] = at(columns, column)(nth);
          yield { type: 'row', table, kind, row };
        }
      }
    },
  };
}

function blockOf(events: readonly RowEvent[]): Block {
  const names = events.map(({ kind, table }) => kind + table);
  const distinct = [...new Set(names)];
  const parts = distinct.map((name) => {
    const { table, kind, row } = at(events, names.indexOf(name));
    const rows = events.filter((_, index) => names[index] === name).map((event) => event.row);
    return { table, kind, columns: row.map((_, column) => packColumn(rows, column)) };
  });
  return {
    length: events.length,
    partOf: packNumbers(Float64Array.from(names, (name) => distinct.indexOf(name))),
    parts,
  };
}
