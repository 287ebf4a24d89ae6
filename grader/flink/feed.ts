import { at } from '../model/arrays.ts';
import { adds, type Change } from '../model/change.ts';
import { formatDecimal } from '../model/decimal.ts';
import type { InputEvent } from '../model/table.ts';
import { type DataType, isTimestamp, itemType, rowOf } from '../model/types.ts';
import { isList, pick, type Row, rowKey, type Value } from '../model/values.ts';
import type { Input } from './inputs.ts';
import type { WireEvent, WireRow, WireValue } from './protocol.ts';

/** What each event sends into Flink. A `wait` sends nothing. */
export function feed(inputs: readonly Input[], events: readonly InputEvent[]): WireEvent[] {
  const feeders = new Map(inputs.map((input) => [input.table.name, feeder(input)]));
  return events.map((event) => (event.type === 'wait' ? undefined : feeders.get(event.table)?.(event)) ?? {});
}

function feeder({ table, source, positions, hasWatermark }: Input): (event: InputEvent) => WireEvent {
  const names = table.columns.map((column) => column.name);
  const keyColumns = (table.primaryKey ?? names).map((name) => names.indexOf(name));
  const toWire = (row: Row): WireRow =>
    positions.map((position) => toWireValue(row[position] ?? null, at(table.columns, position).type));
  const current = new Map<string, Row>();

  /** The change as a table of the declared kind would bring it. */
  function adapted({ kind, row }: Change, key: string): Change[] {
    if (source === table.source) return [{ kind, row }];
    if (source !== 'retract') return kind === '-U' ? [] : [{ kind: source === 'append' ? '+I' : kind, row }];
    const before = adds(kind) && table.primaryKey ? current.get(key) : undefined;
    if (adds(kind)) current.set(key, row);
    else current.delete(key);
    const update: Change[] = before ? [{ kind: '-U', row: before }] : [];
    return [...update, { kind: before ? '+U' : kind, row }];
  }

  return (event) => {
    if (event.type === 'watermark' && hasWatermark) return { table: table.name, watermark: event.time };
    if (event.type !== 'row') return {};
    const key = rowKey(pick(event.row, keyColumns));
    if (source === 'lookup') return { table: table.name, key, row: adds(event.kind) ? toWire(event.row) : undefined };
    return { table: table.name, changes: adapted(event, key).map(({ kind, row }) => ({ kind, row: toWire(row) })) };
  };
}

function toWireValue(value: Value, type: DataType): WireValue {
  if (value === null) return null;
  if (isList(value)) return value.map((item, index) => toWireValue(item, itemType(type, index)));
  if (typeof value === 'object') return value.entries.map((entry) => toWireValue(entry, rowOf(type.parts ?? [])));
  if (typeof value === 'bigint' && type.kind === 'DECIMAL') return formatDecimal(value, type.scale);
  if (typeof value === 'bigint' && isTimestamp(type)) return formatDecimal(value, 6);
  return Object.is(value, -0) ? '-0' : String(value);
}
