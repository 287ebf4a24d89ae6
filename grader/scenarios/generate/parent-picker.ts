import { at, distinctBy } from '../../model/arrays.ts';
import { pick, rowKey } from '../../model/values.ts';
import type { Draft } from './draft.ts';
import { originOf, parentOf, type TableRecipe } from './recipe.ts';
import type { Workshop } from './row-maker.ts';

/** A row of each parent table, by the table's name. */
type Parents = ReadonlyMap<string, Draft>;

interface Pool {
  readonly parent: string;
  readonly unique: boolean;
  readonly misses: boolean;
  readonly rows: Draft[];
  /** A row for each key, where the keys are a fixed set. */
  readonly fixedKeys: readonly Draft[];
}

/** The parents that must come before a row, in time and in arrival. */
export function requiredParents({ columns }: TableRecipe, parents: Parents): Draft[] {
  return columns.flatMap(({ link }) => (link?.misses === false && parents.get(link.parent)) || []);
}

/** Chooses the rows that each new row of a table refers to. */
export class ParentPicker {
  readonly #table: TableRecipe;
  readonly #shop: Workshop;
  readonly #pools: readonly Pool[];

  constructor(table: TableRecipe, shop: Workshop) {
    this.#table = table;
    this.#shop = shop;
    this.#pools = [...new Set(table.columns.flatMap(({ link }) => link?.parent ?? []))].map((name) => this.#pool(name));
  }

  /** Keeps those that are `wanted` where it may. Undefined where a row must match, and nothing is left to match. */
  pick(wanted: Parents | undefined, mayMiss: boolean): Parents | undefined {
    const { random } = this.#shop;
    const parents = new Map<string, Draft>();
    for (const { parent, unique, misses, rows } of this.#pools) {
      if (rows.length === 0 && !misses) return undefined;
      if (rows.length === 0 || (misses && mayMiss && random.oneIn(`${this.#table.table.name} ${parent}`, 8))) continue;
      const index = random.below(rows.length);
      parents.set(parent, unique ? at(rows.splice(index, 1), 0) : (wanted?.get(parent) ?? at(rows, index)));
    }
    return parents;
  }

  /**
   * Parents that between them hold every fixed key. An answer may clear up a key only when a row refers to it, and
   * in a round that repeats, a key that chance passed over would be passed over for ever.
   */
  visits(): Parents[] {
    return this.#pools.flatMap(({ parent, fixedKeys }) => fixedKeys.map((draft) => new Map([[parent, draft]])));
  }

  #pool(parent: string): Pool {
    const { recipe, drafts } = this.#shop;
    const columns = this.#table.columns.filter(({ link }) => link?.parent === parent);
    const links = columns.flatMap(({ link }) => link ?? []);
    const [unique, misses] = [links.some((link) => link.unique), links.every((link) => link.misses)];
    // A row at the very time of a delete is a boundary too.
    const candidates = links.some(({ alwaysMisses }) => alwaysMisses) ? [] : (drafts.get(parent) ?? []);
    const rows = candidates.filter((draft) => misses || !draft.deletes);
    const keyColumns = links.map(({ column }) => column);
    const perKey = distinctBy(rows, (draft) => rowKey(pick(draft.row, keyColumns)));
    const fixed = columns.every((column) => originOf(recipe, parentOf(recipe, column)).source.kind === 'values');
    return { parent, unique, misses, rows: unique ? perKey : rows, fixedKeys: fixed && !unique ? perKey : [] };
  }
}
