// Probes that keep the typical values, and move the rows in event time or on the wall clock.
import { DAY, formatDuration } from '../../model/time.ts';
import { wholeChanges } from '../changes.ts';
import { type Recipe, roundUp } from '../generate/recipe.ts';
import { periodLength, Stream, shareOf } from '../generate/stream.ts';
import { numberIn, type ProbeKind } from './probe.ts';
import { mapColumns, type World } from './world.ts';

export const YEAR: number = 365 * DAY;

/** With their margins, times stay within the years that every engine can hold. */
export const [EARLIEST, LATEST, LONGEST]: readonly [number, number, number] = [-900 * YEAR, 5000 * YEAR, 500 * YEAR];

/** The aim is a gap and a tick as in `generate`, the start and the length of the period, and the rows of a table. */
export const timeProbe: ProbeKind = {
  events(world, aim, random) {
    const tick = roundUp(numberIn(aim, 1, 1, DAY), world.finestTick);
    const gap = roundUp(numberIn(aim, 0, 1, LONGEST), tick);
    const start = roundUp(numberIn(aim, 2, EARLIEST, LATEST), tick);
    const [length, rows] = [numberIn(aim, 3, 1, 2 * LONGEST), numberIn(aim, 4, 1, 1000)];
    const stream = new Stream({ ...withOffsets(world, gap), tick, gaps: [gap] });
    stream.add({
      period: { start, length },
      random,
      rows: () => rows,
      lag: () => 0,
      waits: readsClock(world) ? (world.promised.waits ?? [tick]) : [],
      late: world.recipe.disorder,
    });
    return stream.events;
  },
  allowed(world) {
    const unit = world.finestTick === 1 ? 'millisecond' : `multiple of ${formatDuration(world.finestTick)}`;
    if (readsClock(world)) return `The exercise lets rows arrive at any time on the wall clock${exceptApart(world)}.`;
    return `The exercise lets a time be any ${unit} of any year, and rows be any distance apart.`;
  },
};

/** The aim is how long the wall clock runs on, twice, between typical rows. */
export const waitProbe: ProbeKind = {
  events({ spec, recipe, promised }, aim, random) {
    const duration = roundUp(numberIn(aim, 0, 1, 2000 * YEAR), promised.waits?.[0] ?? 1);
    const rows = 30 * recipe.tables.length;
    const stream = new Stream(recipe);
    stream.add({
      period: { start: roundUp(recipe.start, recipe.tick), length: periodLength(recipe, Math.max(...recipe.gaps), 30) },
      random,
      rows: shareOf(recipe, rows),
      lag: () => 0,
      waits: [],
      late: false,
    });
    const changes = wholeChanges(spec, stream.events);
    const pauses = [1, 2].map((third) => Math.floor((changes.length * third) / 3));
    return changes.flatMap((change, index) =>
      pauses.includes(index) ? [{ type: 'wait', duration }, ...change] : change,
    );
  },
  allowed: (world) => `The exercise lets any time pass on the wall clock between two rows${exceptApart(world)}.`,
};

export function readsClock({ model, spec }: World): boolean {
  const computed = spec.tables.flatMap(({ definitions }) => definitions.filter((c) => /PROCTIME/i.test(c.definition)));
  return ['_proctime', ...computed.map(({ name }) => name.toLowerCase())].some((name) => model.columns.has(name));
}

function exceptApart({ recipe }: World): string {
  return recipe.neverApart.length > 0
    ? `, but never exactly ${recipe.neverApart.map(formatDuration).join(' or ')} apart`
    : '';
}

/** A timestamp other than the event time may lie on either side of it, unless its range is promised. */
function withOffsets(world: World, gap: number): Recipe {
  return mapColumns(world.recipe, (column) => {
    const free = column.source.kind === 'offset' && !world.promiseOf(column).range;
    return free ? { ...column, source: { kind: 'offset', min: -gap, max: gap } } : column;
  });
}
