import { ROW_KINDS, type RowKind } from '../model/change.ts';
import { type Column, typeName } from '../model/types.ts';
import type { Row } from '../model/values.ts';
import { type Cell, isNestedCell, toValue, typeHolding } from './cells.ts';
import { UNDECLARED_COLUMNS } from './limits.ts';
import { Misuse, type Tagged } from './protocol.ts';

/** A change as the operator gave it. The cells go by `columnId`. */
export interface Emitted {
  readonly kind: RowKind;
  readonly cells: ReadonlyMap<string, { readonly name: string; readonly cell: Cell }>;
}

export function readEmitted(kindJson: string, cellsJson: string, declared: readonly Column[]): Emitted {
  const kind = ROW_KINDS.find((known) => kindJson === `"${known}"`);
  if (!kind) throw new Misuse(`the kind of a change is '+I', '-U', '+U' or '-D', and not ${kindJson}`);
  const cells = new Map<string, { name: string; cell: Cell }>();
  for (const [name, json] of Object.entries(JSON.parse(cellsJson))) {
    // Two names that differ only in case are a repeated column.
    const id = cells.has(columnId(name)) ? `${name}\n` : columnId(name);
    const cell = readCell(name, json);
    if (isNestedCell(cell)) checkNested(name, cell, declared);
    cells.set(id, { name, cell });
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
  if (Array.isArray(json)) return json.map((item) => readCell(name, item));
  const { $$: kind = 'Object', of } = json as Partial<Tagged>;
  if (kind === 'undefined') return null;
  if (kind === 'number') return Number(of);
  if (kind === 'bigint') return BigInt(String(of));
  if (kind === 'Date' && Array.isArray(of) && typeof of[0] === 'number') return new Date(of[0]);
  if (kind === 'Object') {
    const fields = Object.entries('$$' in json ? Object(of) : json);
    return new Map(fields.map(([key, item]) => [key, readCell(name, item)]));
  }
  if (kind === 'Map' && Array.isArray(of)) {
    const parts = of.map((item) => readCell(name, item));
    return new Map(parts.flatMap((key, index) => (index % 2 === 0 ? [[key, parts[index + 1] ?? null]] : [])));
  }
  throw misfit(`${name} is ${kind === 'Date' ? 'an invalid Date' : 'an object'}, which no column can hold`);
}

/** A flat value that does not fit changes its column's type, but a nested one has no type of its own. */
function checkNested(name: string, cell: Cell, declared: readonly Column[]): void {
  const type = declared.find((column) => columnId(column.name) === columnId(name))?.type;
  if (type && toValue(cell, type) !== undefined) return;
  const what = Array.isArray(cell) ? 'an array' : 'an object';
  throw misfit(`${name} is ${what} that does not fit ${type ? typeName(type) : 'any of them'}`);
}

function misfit(problem: string): Misuse {
  return new Misuse(`the row does not fit the output columns: ${problem}`);
}
