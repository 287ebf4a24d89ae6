import { adds, type Change } from './change.ts';
import type { Column } from './types.ts';
import { pick, type Row, rowKey } from './values.ts';

/** A changelog folded into a table: as a multiset, or with one row for each key. */
export class Fold {
  readonly #key: readonly number[] | undefined;
  readonly #entries = new Map<string, { row: Row; count: number }>();

  constructor(key?: readonly number[]) {
    this.#key = key;
  }

  /** Returns the row that left: the one retracted or replaced. Retracting a row that is not there changes nothing. */
  apply({ kind, row }: Change): Row | undefined {
    const id = rowKey(this.#key ? pick(row, this.#key) : row);
    const entry = this.#entries.get(id);
    if (!adds(kind)) {
      if (entry && --entry.count === 0) this.#entries.delete(id);
      return entry?.row;
    }
    if (entry && !this.#key) {
      entry.count++;
      return undefined;
    }
    this.#entries.set(id, { row, count: 1 });
    return entry?.row;
  }

  /** With duplicates, in the order of first arrival. */
  rows(): Row[] {
    const rows: Row[] = [];
    for (const { row, count } of this.#entries.values()) for (let i = 0; i < count; i++) rows.push(row);
    return rows;
  }
}

/** The positions of a key's columns, or undefined where there is no key. */
export function keyColumns(
  columns: readonly Pick<Column, 'name'>[],
  key: readonly string[] | undefined,
): number[] | undefined {
  return key?.map((name) => columns.findIndex((column) => column.name === name));
}
