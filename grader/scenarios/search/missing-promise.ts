// For an author whose right answer the search has broken: which key of `generate` would rule that input out.
import type { Scenario, Spec } from '../../course/exercise.ts';
import { isNumeric } from '../../model/types.ts';
import { type Value, valueKey } from '../../model/values.ts';
import type { ColumnRecipe } from '../generate/column-recipe.ts';
import { probeWithId } from './inputs.ts';
import { readsClock } from './time-probes.ts';
import { EVERY_COLUMN } from './value-probes.ts';
import { rootOf } from './value-recipe.ts';
import { type World, worldOf } from './world.ts';

export async function missingPromise(spec: Spec, scenario: Scenario): Promise<string> {
  const world = await worldOf(spec);
  const { name, aim: [target] = [] } = probeWithId(scenario.searched?.id ?? '') ?? {};
  if (name === 'volume') return 'No key of `generate` limits the number of rows, so mend the answer.';
  const keys =
    name === 'wait' || (name === 'times' && readsClock(world))
      ? ['`waits` or `neverApart`']
      : name === 'times'
        ? ['`tick`', ...ofTables(world, scenario)]
        : ofColumns(world, scenario, target);
  const named = (keys.length > 0 ? keys : ofTables(world, scenario)).join(', or ');
  return `Mend the answer or, if the README rules this input out, promise that under \`generate\`${named && `: ${named}`}.`;
}

function ofColumns(world: World, { events }: Scenario, target: string | undefined): string[] {
  return world.recipe.tables.flatMap(({ table, columns }) =>
    columns.flatMap((column, index) => {
      if (column.source.kind === 'clock' || (target !== EVERY_COLUMN && rootOf(world, column).id !== target)) return [];
      const added = events.filter((event) => event.type === 'row' && event.table === table.name && event.kind === '+I');
      const values = added.map((event) => (event.type === 'row' ? (event.row[index] ?? null) : null));
      return values.length > 0 ? `${keyFor(world, column, values)} for ${column.id}` : [];
    }),
  );
}

function keyFor(world: World, column: ColumnRecipe, values: readonly Value[]): string {
  if (values.includes(null)) return '`nulls: false`';
  if (world.promiseOf(column).rising === false) return '`rising: true`';
  if (column.source.kind === 'unique' && new Set(values.map(valueKey)).size < values.length) return '`unique: true`';
  return isNumeric(column.type) ? '`range`' : '`values`';
}

function ofTables({ recipe }: World, { events }: Scenario): string[] {
  return recipe.tables.flatMap(({ table, clock, columns }) => {
    const rows = events.flatMap((event) => (event.type === 'row' && event.table === table.name ? event : []));
    const times = rows.flatMap(({ kind, row }) => (kind === '-U' ? [] : (clock?.read(row) ?? [])));
    const keys = [
      rows.some(({ kind }) => kind === '-D') && '`deletes: false`',
      rows.some(({ kind }) => kind === '+U') && '`updates: false`',
      new Set(times).size < times.length && '`ties: false`',
      times.some((time, index) => time < (times[index - 1] ?? time)) && '`outOfOrder: false`',
      rows.length > 0 && columns.some(({ link }) => link) && '`references` with `unique` or `misses: false`',
    ];
    return keys.flatMap((key) => (key ? `${key} for ${table.name}` : []));
  });
}
