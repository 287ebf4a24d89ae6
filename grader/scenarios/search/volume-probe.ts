// The probe that piles up rows: on one key, or on as many keys.
import { holdsIds, idValue } from '../../course/generate/values.ts';
import type { Random } from '../../model/random.ts';
import { SECOND } from '../../model/time.ts';
import type { ColumnRecipe, Source } from '../generate/column-recipe.ts';
import { roundUp, type TableRecipe } from '../generate/recipe.ts';
import { Stream } from '../generate/stream.ts';
import { SEARCH_ROWS } from '../limits.ts';
import { gridOf } from './numbers.ts';
import { numberIn, type ProbeKind } from './probe.ts';
import { typicalValues } from './value-recipe.ts';
import { isFiltered, mapColumns, type World } from './world.ts';

/** The rows of a table that comes after the crowd, and looks for its matches in it. */
const FOLLOWER_ROWS = 12;

/**
 * The aim is a number of rows, and the table that gets them all on one key, ahead of the other tables. With no table,
 * each gets that many, and every key comes twice. With a column too, the rows are all alike, at one instant if they may
 * tie, and that column holds its greatest value.
 */
export const volumeProbe: ProbeKind = {
  events(world, aim, random) {
    const rows = numberIn(aim, 0, 1, SEARCH_ROWS);
    const gap = Math.min(...world.recipe.gaps);
    const tick = roundUp(rows * SECOND <= gap / 2 ? SECOND : 1, world.finestTick);
    const changed = mapColumns(world.recipe, (column, table) => {
      const source = aim[1] ? onOneKey(world, column, table, aim[2], random) : onManyKeys(world, column, table, rows);
      return source ? { ...column, source } : column;
    });
    const leader = changed.tables.find(({ table }) => table.name === aim[1]);
    const isParent = (parent: TableRecipe): boolean =>
      !!leader?.columns.some((c) => c.link?.parent === parent.table.name);
    const stream = new Stream({ ...changed, tick });
    stream.add({
      period: { start: roundUp(roundUp(changed.start, gap), tick), length: aim[2] ? 0 : gap / 2 },
      random,
      rows: (table) => (!leader || table === leader ? rows : isParent(table) ? 1 : FOLLOWER_ROWS),
      lag: (table) => (!leader || table === leader ? 0 : gap + rows * tick),
      waits: [],
      late: false,
      crowded: true,
    });
    return stream.events;
  },
  allowed: (_world, [, table]) =>
    `The exercise sets no limit on ${table ? `how many rows of \`${table}\` share a key, a window or an instant` : 'the number of rows or keys'}.`,
};

function onOneKey(
  world: World,
  column: ColumnRecipe,
  table: TableRecipe,
  greatest: string | undefined,
  random: Random,
): Source | undefined {
  const grid =
    column.name === greatest && !world.promiseOf(column).values && gridOf(column.type, world.promiseOf(column));
  if (grid && column.source.kind !== 'unique' && !column.link)
    return { kind: 'values', values: grid.values([grid.max]) };
  if (identifies(column, table)) return asIds(world, column);
  const alike = greatest !== undefined && column.source.kind === 'range' && !isFiltered(world, column);
  if (!(alike || isKey(world, column)) || world.promiseOf(column).fresh) return undefined;
  return column.link ? followingParent(world, column) : { kind: 'values', values: typicalValues(column, 1, random) };
}

function onManyKeys(world: World, column: ColumnRecipe, table: TableRecipe, rows: number): Source | undefined {
  if (identifies(column, table)) return asIds(world, column);
  const { values, range, fresh } = world.promiseOf(column);
  if (!isKey(world, column) || values || range || fresh || !holdsIds(column.type)) return undefined;
  if (column.link) return followingParent(world, column);
  return { kind: 'unique', prefix: '', nth: (row) => idValue(column.type, 'key-', (row % Math.ceil(rows / 2)) + 1) };
}

/** Whether the column tells the table's rows apart, as opposed to the versions of one row. */
function identifies(column: ColumnRecipe, { columns, key, clock }: TableRecipe): boolean {
  return !clock && key.length === 1 && key[0] === columns.indexOf(column) && !column.link && holdsIds(column.type);
}

function asIds(world: World, column: ColumnRecipe): Source | undefined {
  const { values, range } = world.promiseOf(column);
  return values || range ? undefined : { kind: 'unique', prefix: 'id-' };
}

function isKey(world: World, column: ColumnRecipe): boolean {
  return (column.source.kind === 'values' || column.source.kind === 'fresh') && !isFiltered(world, column);
}

function followingParent(world: World, column: ColumnRecipe): Source | undefined {
  const { values, range } = world.promiseOf(column);
  return values || range ? undefined : { kind: 'reference', strangers: [] };
}
