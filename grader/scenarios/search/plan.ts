// Which inputs the search tries, the most promising first.
import { DAY, HOUR, MINUTE, SECOND } from '../../model/time.ts';
import { SEARCH_ROWS } from '../limits.ts';
import type { Aim } from './aim.ts';
import { gridOf } from './numbers.ts';
import type { Probe, ProbeName } from './probe.ts';
import { LONGEST, YEAR } from './time-probes.ts';
import { EVERY_COLUMN, MOST_HALVINGS, NO_COLUMN } from './value-probes.ts';
import { rootOf } from './value-recipe.ts';
import { freeColumns, type World } from './world.ts';

/** More constants than this in one input would each come too seldom. */
const CONSTANTS_AN_INPUT = 10;
const ROUNDS = 3;
const TIME_ROWS = 40;
const ALIKE_ROWS = 111;

/** Past a byte's worth of rows even where the answer drops half of them. */
const USUAL_COUNT = 130;

/** Up to this, a count is simply tried. A greater one is tried where the answer shows that it is a bound. */
export const MODEST_COUNT = 1000;

export async function* probesFor(
  world: World,
  aim: Aim,
  fits: (probe: Probe) => Promise<boolean>,
): AsyncGenerator<Probe> {
  for (const constants of chunks(aim.placed, 3 * CONSTANTS_AN_INPUT)) {
    for (let round = 0; round < ROUNDS; round++) yield probe('constants', EVERY_COLUMN, round, ...constants);
  }
  yield probe('edges', EVERY_COLUMN);
  yield probe('look-alikes', EVERY_COLUMN);
  yield probe('collisions', EVERY_COLUMN);
  for (const constants of chunks(aim.loose, CONSTANTS_AN_INPUT))
    yield probe('constants', EVERY_COLUMN, 1, ...constants);
  yield* largeProbes(world, fits);
  if (world.promised.waits?.length !== 0) yield* waitProbes(aim);
  yield* timeProbes(world, aim);
  yield* volumeProbes(world, Math.max(USUAL_COUNT, ...aim.counts.filter((count) => count <= MODEST_COUNT)));
  for (const { table, columns } of world.recipe.tables) {
    for (const count of aim.exactCounts.filter((n) => n > 2 && n <= MODEST_COUNT))
      yield probe('volume', count, table.name);
    const numbers = columns.filter(({ source }) => source.kind === 'range');
    if (numbers.length === 0) yield probe('volume', ALIKE_ROWS, table.name, NO_COLUMN);
    for (const column of numbers) {
      const grid = gridOf(column.type, world.promiseOf(column));
      const needed = aim.overflows.map((overflow) => (grid ? (overflow * Number(grid.one)) / Number(grid.max) : 0));
      const rows = Math.max(ALIKE_ROWS, ...needed.map((count) => 1.5 * count).filter((count) => count <= SEARCH_ROWS));
      yield probe('volume', Math.ceil(rows), table.name, column.name);
    }
  }
}

/** More than `count` rows on one key of each table, and more than `count` keys. */
export function volumeProbes({ recipe }: World, count: number): Probe[] {
  const rows = Math.min(SEARCH_ROWS, 2 * count + 20);
  return [...recipe.tables.map(({ table }) => probe('volume', rows, table.name)), probe('volume', rows)];
}

/** The largest numbers that still give a result which fits: in all columns at once, and then in each alone. */
async function* largeProbes(world: World, fits: (probe: Probe) => Promise<boolean>): AsyncGenerator<Probe> {
  const numeric = freeColumns(world).filter((column) => gridOf(column.type, {}) && rootOf(world, column) === column);
  for (const target of numeric.length > 0 ? [EVERY_COLUMN, ...numeric.map(({ id }) => id)] : []) {
    let [tooFew, enough] = [-1, 0];
    while (enough < MOST_HALVINGS && !(await fits(probe('large', target, enough))))
      [tooFew, enough] = [enough, 2 * enough || 4];
    while (enough - tooFew > 1) {
      const middle = (tooFew + enough) >> 1;
      if (await fits(probe('large', target, middle))) enough = middle;
      else tooFew = middle;
    }
    yield probe('large', target, enough);
    if (enough === 0 && target === EVERY_COLUMN) return;
  }
}

/** Past each duration that may be a TTL, the shortest first, and then past any that was missed. */
function waitProbes({ durations }: Aim): Probe[] {
  const waits = [...durations.map((duration) => Math.min(duration + SECOND, 2000 * YEAR)), 50 * YEAR];
  return [...new Set(waits)].sort((a, b) => a - b).map((wait) => probe('wait', wait));
}

function timeProbes({ recipe }: World, aim: Aim): Probe[] {
  const around = (moment: number, gap: number, tick: number, length: number = 4 * gap): Probe =>
    probe('times', gap, tick, moment - Math.floor(length / 2), length, TIME_ROWS);
  const usual = Math.max(...recipe.gaps);
  const newYear = Date.UTC(2025, 0, 1);
  const named = aim.durations.filter((gap) => gap > 1 && gap <= LONGEST / 2 && !recipe.gaps.includes(gap));
  return [
    ...recipe.gaps.map((gap) => around(newYear, gap, 1)),
    around(Date.UTC(2028, 2, 1), usual, SECOND),
    // Many rows within one minute, and within one second.
    around(newYear + 12 * HOUR, MINUTE, SECOND, 2 * MINUTE),
    around(newYear + 12 * HOUR, SECOND, 1, 2 * SECOND),
    // Years between rows. Epoch milliseconds gain a digit in 2001, and epoch seconds outgrow 32 bits in 2038.
    around(Date.UTC(2001, 8, 9), 400 * DAY, MINUTE),
    probe('times', 15 * YEAR, MINUTE, Date.UTC(2001, 0, 1), 120 * YEAR, TIME_ROWS),
    ...named.map((gap) => around(Math.max(newYear, YEAR + 4 * gap), gap, 1)),
    ...aim.moments.flatMap((moment) => [
      around(moment, usual, 1),
      around(moment, SECOND, SECOND, 8 * SECOND),
      around(moment + DAY / 2, usual, MINUTE, DAY),
    ]),
    ...(aim.readsCalendar ? [DAY, 8 * YEAR].map((length) => probe('times', usual, SECOND, newYear, length, 400)) : []),
  ];
}

function probe(name: ProbeName, ...aim: readonly (string | number)[]): Probe {
  return { name, aim: aim.map(String) };
}

function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}
