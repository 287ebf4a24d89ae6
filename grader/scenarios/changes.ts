import { convert } from '../course/generate/values.ts';
import { at } from '../model/arrays.ts';
import { adds } from '../model/change.ts';
import { keyColumns } from '../model/fold.ts';
import type { InputEvent, Table } from '../model/table.ts';
import { pick, type Row, rowKey, sameRow } from '../model/values.ts';
import { recipeOf, type TableRecipe } from './generate/recipe.ts';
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
export function validChanges(spec: GeneratingSpec): (changes: readonly WholeChange[]) => WholeChange[] {
  const recipes = new Map(recipeOf(spec).tables.map((recipe) => [recipe.table.name, recipe]));
  const tables = new Map(spec.tables.map((table) => [table.name, table]));
  return (changes) => {
    const kept: RowEvent[] = [];
    return changes.filter((change) => {
      const before = kept.length;
      const valid = change.every((event) => {
        if (event.type !== 'row') return true;
        const [table, recipe] = [tables.get(event.table), recipes.get(event.table)];
        if (table && !follows(table, kept, event)) return false;
        if (recipe && !findsParents(recipe, recipes, kept, event)) return false;
        kept.push(event);
        return true;
      });
      if (!valid) kept.length = before;
      return valid;
    });
  };
}

function follows(table: Table, earlier: readonly RowEvent[], { kind, row }: RowEvent): boolean {
  if (table.source === 'append') return true;
  const own = earlier.filter((event) => event.table === table.name);
  const key = keyColumns(table.columns, table.primaryKey);
  if (!key) {
    const copies = own.filter((event) => sameRow(event.row, row));
    return adds(kind) || 2 * copies.filter((event) => adds(event.kind)).length > copies.length;
  }
  const keyOf = (other: Row): string => rowKey(pick(other, key));
  const last = own.findLast((event) => keyOf(event.row) === keyOf(row));
  if (kind === '+I') return !last || last.kind === '-D';
  if (!last || last.kind === '-D') return false;
  // A versioned table's delete has a time of its own. Any other retraction repeats the row.
  return kind === '+U' || (kind === '-D' && table.watermark !== undefined) || sameRow(last.row, row);
}

function findsParents(
  { columns, clock }: TableRecipe,
  recipes: ReadonlyMap<string, TableRecipe>,
  earlier: readonly RowEvent[],
  { row }: RowEvent,
): boolean {
  const time = clock?.read(row) ?? Number.POSITIVE_INFINITY;
  return columns.every(({ link, type }, index) => {
    const parent = link && recipes.get(link.parent);
    if (!link || !parent || link.misses || row[index] === null) return true;
    const wanted = convert(row[index] ?? null, type, at(parent.columns, link.column).type);
    return earlier.some(
      (event) =>
        event.table === link.parent &&
        event.row[link.column] === wanted &&
        (parent.clock?.read(event.row) ?? time) <= time,
    );
  });
}
