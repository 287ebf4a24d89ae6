import { convert } from '../course/generate/values.ts';
import { at } from '../model/arrays.ts';
import { adds } from '../model/change.ts';
import { keyColumns } from '../model/fold.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { pick, type Row, rowKey, sameRow } from '../model/values.ts';
import type { Recipe, TableRecipe } from './generate/recipe.ts';
import type { GeneratingSpec, RowEvent } from './written.ts';

/** Events that stand or fall together: a wait, or one change to a table, with its `-U` and its mirror images. */
export type WholeChange = readonly InputEvent[];

export function wholeChanges(spec: GeneratingSpec, events: readonly InputEvent[]): WholeChange[] {
  const changes: InputEvent[][] = [];
  for (const event of events) {
    const change = changes.at(-1);
    const previous = change?.at(-1);
    const continues =
      event.type === 'row' &&
      previous?.type === 'row' &&
      (previous.kind === '-U' || spec.generate?.tables?.get(event.table)?.mirrors !== undefined);
    if (change && continues) change.push(event);
    else changes.push([event]);
  }
  return changes;
}

/**
 * Makes a filter that leaves out the changes which need one that is gone: an update of a row that was never added,
 * a second insert of a key, a foreign key that may not miss. Taking changes away never makes a row late.
 */
export function validChanges(recipe: Recipe): (changes: readonly WholeChange[]) => WholeChange[] {
  return (changes) => {
    const ledger = new Ledger(recipe);
    return changes.filter((change) => {
      const rows = change.filter((event): event is RowEvent => event.type === 'row');
      // A +U follows from its -U.
      const admitted = rows.every((event, index) => rows[index - 1]?.kind === '-U' || ledger.admits(event));
      if (!admitted || !rows.every((event) => ledger.findsParents(event))) return false;
      for (const event of rows) ledger.add(event);
      return true;
    });
  };
}

/** What the changes that were kept have left in each table. */
class Ledger {
  readonly #recipes: ReadonlyMap<string, TableRecipe>;
  readonly #tables: ReadonlyMap<string, Table>;
  /** By table and key, or by table and all values. */
  readonly #live = new Map<string, { row: Row; copies: number }>();
  /** By table, column and value: the earliest time at which a row held it. */
  readonly #since = new Map<string, number>();

  constructor({ tables }: Recipe) {
    this.#recipes = new Map(tables.map((recipe) => [recipe.table.name, recipe]));
    this.#tables = new Map(tables.flatMap(({ table, mirrors }) => [table, ...mirrors]).map((t) => [t.name, t]));
  }

  admits(event: RowEvent): boolean {
    const table = this.#tables.get(event.table);
    if (!table || table.source === 'append') return true;
    const there = this.#live.get(this.#identify(event));
    if (!table.primaryKey) return adds(event.kind) || there !== undefined;
    if (event.kind === '+I' || !there) return event.kind === '+I' && !there;
    // A versioned table's delete has a time of its own. Any other retraction repeats the row.
    return event.kind === '+U' || (event.kind === '-D' && !!table.watermark) || sameRow(there.row, event.row);
  }

  findsParents({ table, row }: RowEvent): boolean {
    const { columns = [], clock } = this.#recipes.get(table) ?? {};
    const time = clock?.read(row) ?? Number.POSITIVE_INFINITY;
    return columns.every(({ link, type }, index) => {
      const parent = link && this.#recipes.get(link.parent);
      if (!link || !parent || link.misses || row[index] === null) return true;
      const wanted = convert(row[index] ?? null, type, at(parent.columns, link.column).type) ?? null;
      return (this.#since.get(rowKey([link.parent, link.column, wanted])) ?? Number.NaN) <= time;
    });
  }

  add(event: RowEvent): void {
    const { table, kind, row } = event;
    const recipe = this.#recipes.get(table);
    const id = this.#identify(event);
    const copies =
      (this.#tables.get(table)?.primaryKey ? 0 : (this.#live.get(id)?.copies ?? 0)) + (adds(kind) ? 1 : -1);
    if (copies > 0) this.#live.set(id, { row, copies });
    else this.#live.delete(id);
    const time = recipe?.clock?.read(row) ?? Number.NEGATIVE_INFINITY;
    for (const [index, value] of row.entries()) {
      const place = rowKey([table, index, value]);
      this.#since.set(place, Math.min(time, this.#since.get(place) ?? time));
    }
  }

  #identify({ table, row }: RowEvent): string {
    const { columns = [], primaryKey } = this.#tables.get(table) ?? {};
    const key = keyColumns(columns, primaryKey);
    return rowKey([table, ...(key ? pick(row, key) : row)]);
  }
}
