import { type BatchModel, inspectBatch } from '../../batch/model.ts';
import type { Spec } from '../../course/exercise.ts';
import type { ColumnRule, StreamRule, TableRule } from '../../course/generate/rules.ts';
import type { Table } from '../../model/table.ts';
import { isTimestamp } from '../../model/types.ts';
import type { ColumnRecipe } from '../generate/column-recipe.ts';
import { type Recipe, recipeOf, roundUp, type TableRecipe } from '../generate/recipe.ts';

/** What an exercise allows. A searched input starts from `recipe`, and goes as far from it as the promises let it. */
export interface World {
  readonly spec: Spec;
  readonly model: BatchModel;
  /** Typical values, in tables that take every liberty: ties, deletes, rows that match none or several. */
  readonly recipe: Recipe;
  readonly promised: StreamRule;
  /** Every time is a multiple of this. */
  readonly finestTick: number;
  promiseOf(column: ColumnRecipe): ColumnRule;
}

const worlds = new WeakMap<Spec, Promise<World>>();

export function worldOf(spec: Spec): Promise<World> {
  const world = worlds.get(spec) ?? makeWorld(spec);
  worlds.set(spec, world);
  return world;
}

/** The columns whose values the search may choose. */
export function freeColumns({ recipe }: World): ColumnRecipe[] {
  return recipe.tables.flatMap(({ columns }) => columns).filter(({ source }) => source.kind !== 'clock');
}

export function mapColumns(recipe: Recipe, change: (column: ColumnRecipe, table: TableRecipe) => ColumnRecipe): Recipe {
  const tables = recipe.tables.map((table) => ({ ...table, columns: table.columns.map((c) => change(c, table)) }));
  return { ...recipe, tables };
}

/** Whether `batch` compares the column with a constant, so that other values than the typical may all be dropped. */
export function isFiltered({ model }: World, { name }: ColumnRecipe): boolean {
  return model.comparisons.some(({ column }) => column === name.toLowerCase());
}

async function makeWorld(spec: Spec): Promise<World> {
  const { promised = {}, ...typical } = spec.generate ?? {};
  const liberal = (table: Table): [string, TableRule] => {
    const { updates, deletes, ties, outOfOrder } = promised.tables?.get(table.name) ?? {};
    const timed = table.watermark !== undefined || table.columns.some(({ type }) => isTimestamp(type));
    return [
      table.name,
      { ...typical.tables?.get(table.name), updates, deletes, ties, outOfOrder: outOfOrder ?? timed },
    ];
  };
  const base = await recipeOf({ ...spec, generate: { ...typical, tables: new Map(spec.tables.map(liberal)) } });
  const promises = new Map(
    [...(promised.tables ?? [])].flatMap(([table, { columns = [] }]) =>
      [...columns].map(([name, rule]): [string, ColumnRule] => [`${table}.${name}`, rule]),
    ),
  );
  const promiseOf = ({ id }: ColumnRecipe): ColumnRule => promises.get(id) ?? {};
  const recipe = mapColumns(base, (column) => {
    const { unique = false, misses = true } = promiseOf(column);
    return { ...column, link: column.link && { ...column.link, unique, misses } };
  });
  const resolution = Math.max(1, ...recipe.tables.map(({ clock }) => clock?.resolution ?? 1));
  const finestTick = roundUp(promised.tick ?? 1, resolution);
  return { spec, model: await inspectBatch(spec.batch), recipe, promised, finestTick, promiseOf };
}
