import { adds, type Change } from '../model/change.ts';
import { Fold, keyColumns } from '../model/fold.ts';
import { CLOCK_START, type InputEvent, NO_WATERMARK, type Table } from '../model/table.ts';
import { type Column, INT, STRING, TIMESTAMP } from '../model/types.ts';
import { pick, type Row, rowKey, type Value } from '../model/values.ts';
import { computedColumns, eventTimeOf } from '../sql/tables.ts';

/** One of the tables that `batch` may read. */
export interface Relation {
  readonly name: string;
  readonly columns: readonly Column[];
  rows(events: readonly InputEvent[]): Row[];
}

/** A change to a table, whose row has its computed columns too. */
interface Arrival extends Change {
  readonly event: number;
  readonly clock: number;
  readonly watermark: number | null;
  readonly time: number | null;
}

/** `<name>`, `<name>_history` and, for a versioned table, `<name>_versions`. */
export function relationsOf(table: Table): Relation[] {
  const { columns, arrivals } = arrivalsOf(table);
  const key = keyColumns(columns, table.primaryKey);
  const extended = (more: Record<string, Column['type']>): Column[] => [
    ...columns,
    ...Object.entries(more).map(([name, type]) => ({ name, type })),
  ];
  const relations: Relation[] = [
    { name: table.name, columns, rows: (events) => currentRows(arrivals(events), table, columns) },
    {
      name: `${table.name}_history`,
      columns: extended({ _kind: STRING, _event: INT, _proctime: TIMESTAMP, _watermark: TIMESTAMP }),
      rows: (events) => arrivals(events).map((a) => [...a.row, a.kind, a.event, a.clock, a.watermark]),
    },
  ];
  if (key && table.watermark) {
    relations.push({
      name: `${table.name}_versions`,
      columns: extended({ _valid_from: TIMESTAMP, _valid_to: TIMESTAMP }),
      rows: (events) => versions(arrivals(events), key),
    });
  }
  return relations;
}

/** One row: the wall clock after the last event. */
export const CLOCK: Relation = {
  name: '_clock',
  columns: [{ name: '_proctime', type: TIMESTAMP }],
  rows: (events) => [[events.reduce((now, event) => now + (event.type === 'wait' ? event.duration : 0), CLOCK_START)]],
};

function arrivalsOf(table: Table): { columns: Column[]; arrivals(events: readonly InputEvent[]): Arrival[] } {
  const computed = computedColumns(table);
  const readers = table.definitions.map(({ name }) => {
    const index = table.columns.findIndex((column) => column.name === name);
    const rule = computed.find((column) => column.name === name);
    const read = (row: Row, clock: number): Value => {
      if (!rule) return row[index] ?? null;
      return rule.proctime ? clock : rule.evaluate(row);
    };
    return { name, type: rule?.type ?? table.columns[index]?.type ?? STRING, read };
  });
  const timeOf = table.watermark && eventTimeOf(table);

  const arrivals = (events: readonly InputEvent[]): Arrival[] => {
    const found: Arrival[] = [];
    let [clock, watermark] = [CLOCK_START, NO_WATERMARK];
    events.forEach((event, index) => {
      if (event.type === 'wait') clock += event.duration;
      if (event.type === 'wait' || event.table !== table.name) return;
      if (event.type === 'watermark') {
        watermark = Math.max(watermark, event.time);
        return;
      }
      const time = timeOf?.(event.row) ?? null;
      const row = readers.map(({ read }) => read(event.row, clock));
      const before = watermark === NO_WATERMARK ? null : watermark;
      found.push({ kind: event.kind, row, event: index + 1, clock, watermark: before, time });
      if (time !== null) watermark = Math.max(watermark, time - (table.watermark?.delay ?? 0));
    });
    return found;
  };
  return { columns: readers.map(({ name, type }) => ({ name, type })), arrivals };
}

function currentRows(arrivals: readonly Arrival[], table: Table, columns: readonly Column[]): Row[] {
  if (table.source === 'append') return arrivals.map(({ row }) => row);
  const key = keyColumns(columns, table.primaryKey);
  if (key) {
    const fold = new Fold(key);
    for (const arrival of arrivals) fold.apply(arrival);
    return fold.rows();
  }
  // A retraction names its row by the stored columns: its PROCTIME() is a later one.
  const stored =
    keyColumns(
      columns,
      table.columns.map(({ name }) => name),
    ) ?? [];
  const copies = new Map<string, Row[]>();
  for (const { kind, row } of arrivals) {
    const id = rowKey(pick(row, stored));
    const rows = copies.get(id) ?? [];
    if (adds(kind)) rows.push(row);
    else rows.shift();
    copies.set(id, rows);
  }
  return [...copies.values()].flat();
}

/** A version lasts until its key's next version or delete, in event time. Of two at one time, the later arrival stands. */
function versions(arrivals: readonly Arrival[], key: readonly number[]): Row[] {
  const inTimeOrder = arrivals.filter(({ kind }) => kind !== '-U').sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  const ends = new Map<string, number | null>();
  const rows: Row[] = [];
  for (const { kind, row, time } of inTimeOrder.reverse()) {
    const id = rowKey(pick(row, key));
    if (adds(kind)) rows.push([...row, time, ends.get(id) ?? null]);
    ends.set(id, time);
  }
  return rows.reverse();
}
