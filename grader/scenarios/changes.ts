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
  const layout = layoutOf(recipe);
  return (changes) => {
    const ledger = new Ledger(layout);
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

/** What must be known of a table's earlier changes. */
interface Layout {
  readonly table: Table;
  readonly key: readonly number[] | undefined;
  /** A mirror has none. */
  readonly recipe: TableRecipe | undefined;
  /** The columns that another table's rows must match. */
  readonly needed: readonly number[];
}

function layoutOf({ tables }: Recipe): Map<string, Layout> {
  const links = tables.flatMap(({ columns }) => columns.flatMap(({ link }) => (link?.misses === false ? link : [])));
  const layout = (table: Table): [string, Layout] => [
    table.name,
    {
      table,
      key: keyColumns(table.columns, table.primaryKey),
      recipe: tables.find((recipe) => recipe.table === table),
      needed: links.flatMap(({ parent, column }) => (parent === table.name ? column : [])),
    },
  ];
  return new Map(tables.flatMap(({ table, mirrors }) => [table, ...mirrors]).map(layout));
}

/** What the changes that were kept have left in each table. */
class Ledger {
  readonly #layouts: ReadonlyMap<string, Layout>;
  /** By table and key, or by table and all values. */
  readonly #live = new Map<string, { row: Row; copies: number }>();
  /** By table, column and value: the earliest time at which a row held it. */
  readonly #since = new Map<string, number>();

  constructor(layouts: ReadonlyMap<string, Layout>) {
    this.#layouts = layouts;
  }

  admits(event: RowEvent): boolean {
    const { table, key } = this.#layouts.get(event.table) ?? {};
    if (!table || table.source === 'append') return true;
    const there = this.#live.get(identify(event, key));
    if (!key) return adds(event.kind) || there !== undefined;
    if (event.kind === '+I' || !there) return event.kind === '+I' && !there;
    // A versioned table's delete has a time of its own. Any other retraction repeats the row.
    return event.kind === '+U' || (event.kind === '-D' && !!table.watermark) || sameRow(there.row, event.row);
  }

  findsParents({ table, row }: RowEvent): boolean {
    const { columns = [], clock } = this.#layouts.get(table)?.recipe ?? {};
    return columns.every(({ link, type }, index) => {
      const parent = link?.misses === false && this.#layouts.get(link.parent)?.recipe;
      if (!link || !parent || row[index] === null) return true;
      const wanted = convert(row[index] ?? null, type, at(parent.columns, link.column).type) ?? null;
      const since = this.#since.get(rowKey([link.parent, link.column, wanted])) ?? Number.NaN;
      return since <= (clock?.read(row) ?? Number.POSITIVE_INFINITY);
    });
  }

  add(event: RowEvent): void {
    const { kind, row } = event;
    const { table, key, recipe, needed = [] } = this.#layouts.get(event.table) ?? {};
    if (table?.source !== 'append') {
      const id = identify(event, key);
      const copies = (key ? 0 : (this.#live.get(id)?.copies ?? 0)) + (adds(kind) ? 1 : -1);
      if (copies > 0) this.#live.set(id, { row, copies });
      else this.#live.delete(id);
    }
    for (const column of needed) {
      const time = recipe?.clock?.read(row) ?? Number.NEGATIVE_INFINITY;
      const place = rowKey([event.table, column, row[column] ?? null]);
      this.#since.set(place, Math.min(time, this.#since.get(place) ?? time));
    }
  }
}

function identify({ table, row }: RowEvent, key: readonly number[] | undefined): string {
  return rowKey([table, ...(key ? pick(row, key) : row)]);
}
