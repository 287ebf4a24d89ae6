import { ROW_KINDS, type RowKind } from '../model/change.ts';
import type { Column } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { type Cell, toValue, typeHolding } from './cells.ts';
import { UNDECLARED_COLUMNS } from './limits.ts';
import { Misuse, type Tagged } from './protocol.ts';

/** A change as the operator gave it. The cells go by `columnId`. */
export interface Emitted {
  readonly kind: RowKind;
  readonly cells: ReadonlyMap<string, { readonly name: string; readonly cell: Cell }>;
}

export function readEmitted(kindJson: string, cellsJson: string): Emitted {
  const kind = ROW_KINDS.find((known) => kindJson === `"${known}"`);
  if (!kind) throw new Misuse(`the kind of a change is '+I', '-U', '+U' or '-D', and not ${kindJson}`);
  const cells = new Map<string, { name: string; cell: Cell }>();
  for (const [name, json] of Object.entries(JSON.parse(cellsJson))) {
    // Two names that differ only in case are a repeated column.
    const id = cells.has(columnId(name)) ? `${name}\n` : columnId(name);
    cells.set(id, { name, cell: readCell(name, json) });
  }
  return { kind, cells };
}

/**
 * An operator's columns are those that it emits: the declared ones, less any that a row lacks, with the type of
 * any value that does not fit, and then any others. The checks then name the misfit just as they do for SQL.
 */
export function layOut(
  emitted: readonly Emitted[],
  declared: readonly Column[],
): { columns: Column[]; rowOf(change: Emitted): Row } {
  const found = new Map<string, { name: string; type?: Column['type'] }>();
  for (const column of declared) found.set(columnId(column.name), column);
  for (const { cells } of emitted) for (const [id, { name }] of cells) if (!found.has(id)) found.set(id, { name });

  const kept = [...found].slice(0, declared.length + UNDECLARED_COLUMNS).flatMap(([id, { name, type }]) => {
    if (type && !emitted.every(({ cells }) => cells.has(id))) return [];
    const cells = emitted.map((change) => change.cells.get(id)?.cell ?? null);
    return [{ id, name, type: typeHolding(cells, type) }];
  });
  return {
    columns: kept.map(({ name, type }) => ({ name, type })),
    rowOf: ({ cells }) => kept.map(({ id, type }) => toValue(cells.get(id)?.cell ?? null, type) ?? null),
  };
}

function columnId(name: string): string {
  return name.toLowerCase();
}

function readCell(name: string, json: unknown): Cell {
  if (typeof json !== 'object' || json === null) return json as Cell;
  const { $$: kind, of } = json as Partial<Tagged>;
  if (kind === 'undefined') return null;
  if (kind === 'number') return Number(of);
  if (kind === 'bigint') return BigInt(String(of));
  if (kind === 'Date' && Array.isArray(of) && typeof of[0] === 'number') return new Date(of[0]);
  const what = kind === 'Date' ? 'an invalid Date' : Array.isArray(json) ? 'an array' : 'an object';
  throw new Misuse(`the row does not fit the output columns: ${name} is ${what}, which no column can hold`);
}
