import { allows } from '../../course/generate/rules.ts';
import { convert, idValue } from '../../course/generate/values.ts';
import { distinct } from '../../model/arrays.ts';
import type { Random } from '../../model/random.ts';
import { compareValues, type Value } from '../../model/values.ts';
import type { ColumnRecipe, Source } from '../generate/column-recipe.ts';
import { parentOf, type Recipe, type TableRecipe } from '../generate/recipe.ts';
import { freeColumns, isFiltered, mapColumns, type World } from './world.ts';

/** The values to try in a column. One that stands twice comes twice as often. With none, the column stays typical. */
export type Pool = (column: ColumnRecipe) => readonly Value[];

/** Enough for each value to come several times, since one row may be dropped, replaced or never joined. */
const ROWS_A_VALUE = 3;
const [FEWEST_ROWS, MOST_ROWS] = [24, 150];

/** The recipe with a pool's values in each column, as far as the promises allow, and the rows that a table then needs. */
export function withValues(world: World, pool: Pool, random: Random): { recipe: Recipe; rows: number } {
  const columns = freeColumns(world);
  // Columns that are joined take each other's values, or few rows would match.
  const pools = new Map(
    columns.map((column) => {
      const family = columns.filter((other) => rootOf(world, other) === rootOf(world, column));
      const lists = family.map((other) => converted(pool(other), other, column));
      const shared = lists.flatMap((list, i) => list.filter((value) => !lists.slice(0, i).flat().includes(value)));
      return [column, shared.filter((value) => allows(world.promiseOf(column), value))];
    }),
  );
  const largest = Math.max(0, ...[...pools.values()].map(({ length }) => length));
  const rows = Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, ROWS_A_VALUE * largest));

  const made = new Map<ColumnRecipe, readonly Value[]>();
  const recipe = mapColumns(world.recipe, (column, table) => {
    const own = (pools.get(column) ?? []).filter((value) => suitsMirrors(table, column, value));
    const nulls = column.nulls || own.includes(null);
    const values: Value[] = own.filter((value) => value !== null);
    const parent = column.link && parentOf(world.recipe, column);
    const inherited = parent && made.has(parent) ? converted(made.get(parent) ?? [], parent, column) : [];
    const { unique, fresh, rising = true, references } = world.promiseOf(column);
    if (references || column.source.kind === 'offset') return { ...column, nulls };

    let source: Source = column.source;
    if ((unique || fresh) && values.length > 0) {
      // Few enough that the table's rows reach the last of them.
      const room = Math.max(0, (fresh || table.updates ? rows / 4 : rows - 4) - values.length);
      const ids = distinct([...values, ...typicalValues(column, room, random)]).sort(compareValues);
      const inTurn = rising ? ids : random.shuffled(ids);
      source = { kind: fresh ? 'fresh' : 'unique', prefix: '', nth: (count) => inTurn[count - 1] };
      made.set(column, ids);
    } else if (!unique && !fresh && values.length + inherited.length > 0) {
      const count = isFiltered(world, column) ? values.length : Math.ceil(values.length / 6);
      const known = inherited.filter((value) => !values.includes(value) && allows(world.promiseOf(column), value));
      source = { kind: 'values', values: [...values, ...known, ...typicalValues(column, count, random)] };
      made.set(column, source.values);
    }
    return { ...column, source, nulls };
  });
  return { recipe, rows };
}

/** The column at the top of a chain of joins. */
export function rootOf(world: World, column: ColumnRecipe): ColumnRecipe {
  return column.link ? rootOf(world, parentOf(world.recipe, column)) : column;
}

export function typicalValues({ id, type, source }: ColumnRecipe, count: number, random: Random): Value[] {
  const draw = (index: number): Value | undefined => {
    if (source.kind === 'values') return source.values[index % source.values.length];
    if (source.kind === 'range') return source.draw(random, id);
    return 'prefix' in source ? idValue(type, source.prefix, index + 1) : undefined;
  };
  return Array.from({ length: count }, (_, index) => draw(index)).filter((value) => value !== undefined);
}

function converted(values: readonly Value[], from: ColumnRecipe, to: ColumnRecipe): Value[] {
  return values.map((value) => convert(value, from.type, to.type)).filter((value) => value !== undefined);
}

function suitsMirrors({ mirrors }: TableRecipe, column: ColumnRecipe, value: Value): boolean {
  return mirrors
    .flatMap(({ columns }) => columns)
    .every(({ name, type }) => name !== column.name || convert(value, column.type, type) !== undefined);
}
