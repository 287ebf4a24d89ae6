// State can leak on one kind of stream and not on another, so the state check tries several.
import { at } from '../../model/arrays.ts';
import { Random } from '../../model/random.ts';
import { Recent } from '../../model/recent.ts';
import type { Value } from '../../model/values.ts';
import { type Recipe, recipeOf } from '../generate/recipe.ts';
import { perSeed } from '../memo.ts';
import { gridOf } from '../search/numbers.ts';
import { constantPool } from '../search/value-probes.ts';
import { type Pool, rootOf, withValues } from '../search/value-recipe.ts';
import { mapColumns, type World } from '../search/world.ts';
import { type Shape, SteadyStream } from './steady.ts';

const ROWS = 24;
/** How many sets of constants keep their stream, for the other answers of a class. */
const KEPT_ODD_STREAMS = 8;
const streamsOf = perSeed((world: World, seed) => ({
  fixed: fixedStreams(world, seed),
  odd: new Recent<SteadyStream>(KEPT_ODD_STREAMS),
}));

/** The usual stream comes first. `constants` are those that the answer compares columns with. */
export async function steadyStreams(world: World, seed: number, constants: readonly string[]): Promise<SteadyStream[]> {
  const streams = streamsOf(world, seed);
  const key = JSON.stringify(constants);
  const odd = streams.odd.get(key) ?? streams.odd.set(key, oddStream(world, seed, constants));
  return [...(await streams.fixed), odd];
}

function oddStream(world: World, seed: number, constants: readonly string[]): SteadyStream {
  const { recipe } = withValues(world, oddValues(world, constants), new Random(`${seed}`));
  const words = 'with zeros, negative numbers, NULLs and the constants that the answer names';
  return new SteadyStream(world, { words, recipe: withOddIds(world, recipe), rows: 2 * ROWS }, seed);
}

async function fixedStreams(world: World, seed: number): Promise<SteadyStream[]> {
  const recipe = await recipeOf(world.spec);
  const joined = recipe.tables.flatMap(({ table, columns }) =>
    columns.flatMap(({ link }) => (link?.misses ? `no row of ${table.name} matches one of ${link.parent}` : [])),
  );
  const shapes: Shape[] = [
    { words: '', recipe, rows: ROWS },
    { words: 'that never pauses', recipe, rows: ROWS, unbroken: true },
  ];
  if (joined[0]) shapes.splice(1, 0, { words: `in which ${joined[0]}`, recipe: unmatched(world, recipe), rows: ROWS });
  return shapes.map((shape) => new SteadyStream(world, shape, seed));
}

/** Keys that get versions and no facts, and facts that never find a version. */
function unmatched(world: World, recipe: Recipe): Recipe {
  return mapColumns(recipe, (column) => {
    if (!column.link?.misses || world.promiseOf(column).values) return column;
    return { ...column, source: { kind: 'reference', strangers: [] }, link: { ...column.link, alwaysMisses: true } };
  });
}

/** Ids that need not rise are negative, small and large in turn. */
function withOddIds(world: World, recipe: Recipe): Recipe {
  return mapColumns(recipe, (column) => {
    const { unique, fresh, rising = true, range } = world.promiseOf(column);
    const grid = !range && !((unique || fresh) && rising) && gridOf(column.type, {});
    if (!grid || !('prefix' in column.source)) return column;
    const top = grid.max < 2n ** 31n ? grid.max : 2n ** 31n;
    const nth = (count: number): Value | undefined =>
      grid.values([at([0n, -BigInt(2 * count), top - BigInt(2 * count)], count % 3) + BigInt(count)])[0];
    return { ...column, source: { ...column.source, nth } };
  });
}

/** Not for ids, since each round needs new ones. */
function oddValues(world: World, constants: readonly string[]): Pool {
  const named = constantPool(world, constants);
  return (column) => {
    const { kind } = rootOf(world, column).source;
    if (kind === 'unique' || kind === 'fresh') return [];
    const grid = kind === 'range' ? gridOf(column.type, world.promiseOf(column)) : undefined;
    return [...new Set([...named(column), ...(grid?.values([0n, -grid.one]) ?? []), null])];
  };
}
