// As objects, a million events take 160 MB. Here they lie in columns, and become objects only as a replay reads them.
import { at } from '../model/arrays.ts';
import { PackedList, PackedRows } from '../model/packed-list.ts';
import type { Events } from '../model/table.ts';
import type { RowEvent } from './workloads.ts';

export function packEvents(events: Iterable<RowEvent>): Events {
  const parts: (Pick<RowEvent, 'table' | 'kind'> & { readonly rows: PackedRows })[] = [];
  const order = new PackedList();
  for (const { table, kind, row } of events) {
    let part = parts.findIndex((one) => one.table === table && one.kind === kind);
    if (part < 0) part = parts.push({ table, kind, rows: new PackedRows() }) - 1;
    at(parts, part).rows.push(row);
    order.push(part);
  }
  return {
    length: order.length,
    *[Symbol.iterator]() {
      const taken = parts.map(() => 0);
      for (let index = 0; index < order.length; index++) {
        const part = order.at(index) as number;
        const { table, kind, rows } = at(parts, part);
        const nth = at(taken, part);
        taken[part] = nth + 1;
        yield { type: 'row', table, kind, row: rows.at(nth) };
      }
    },
  };
}
