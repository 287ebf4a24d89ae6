import { convert } from '../../course/generate/values.ts';
import type { Change } from '../../model/change.ts';
import { keyColumns } from '../../model/fold.ts';
import type { InputEvent, Table } from '../../model/table.ts';
import { pick, type Row, rowKey } from '../../model/values.ts';
import type { Draft } from './draft.ts';
import type { TableRecipe } from './recipe.ts';

/** Spells the drafts of one table as events: its own kind of changelog, then that of each mirror. */
export class ChangelogWriter {
  readonly #recipe: TableRecipe;
  /** By table, then by identity. */
  readonly #live = new Map<Table, Map<string, Row>>();

  constructor(recipe: TableRecipe) {
    this.#recipe = recipe;
  }

  write(draft: Draft): InputEvent[] {
    const { table: original, mirrors, updates } = this.#recipe;
    if (!updates && !draft.deletes && this.#live.get(original)?.has(draft.identity)) return [];
    return [original, ...mirrors].flatMap((table) =>
      this.#changes(table, draft).map((change): InputEvent => ({ type: 'row', table: table.name, ...change })),
    );
  }

  #changes(table: Table, draft: Draft): Change[] {
    const original = this.#recipe.table;
    const row = table === original ? draft.row : mirrored(draft.row, original, table);
    const key = keyColumns(table.columns, table.primaryKey);
    const identity = key && table !== original ? rowKey(pick(row, key)) : draft.identity;
    const live = this.#live.get(table) ?? new Map<string, Row>();
    this.#live.set(table, live);

    const old = live.get(identity);
    if (draft.deletes) {
      live.delete(identity);
      return old && table.source !== 'append' ? [{ kind: '-D', row }] : [];
    }
    live.set(identity, row);
    if (!old || table.source === 'append') return [{ kind: '+I', row }];
    const retraction: Change[] = table.source === 'retract' || !key ? [{ kind: '-U', row: old }] : [];
    return [...retraction, { kind: '+U', row }];
  }
}

function mirrored(row: Row, original: Table, mirror: Table): Row {
  return mirror.columns.map(({ name, type }) => {
    const index = original.columns.findIndex((column) => column.name === name);
    return convert(row[index] ?? null, original.columns[index]?.type ?? type, type) ?? null;
  });
}
