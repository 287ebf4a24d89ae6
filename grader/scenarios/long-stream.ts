import type { Scenario } from '../course/exercise.ts';
import { greatestCommonDivisor } from '../model/divisor.ts';
import { Random } from '../model/random.ts';
import { DAY } from '../model/time.ts';
import { offBeatWait, type Recipe, recipeOf, roundUp } from './generate/recipe.ts';
import { marginOf } from './generate/slots.ts';
import { periodLength, Stream, shareOf } from './generate/stream.ts';
import { perSpecAndSeed } from './memo.ts';
import type { GeneratingSpec } from './written.ts';

/**
 * The input of the state check, in two parts.
 *
 * The steady part repeats one round of events, with later times and new ids. Bounded state therefore repeats
 * exactly, and the least leak stands out, with no noise to allow for.
 *
 * Then comes a backlog for each table: it runs far ahead of the others, so a right answer must hold more rows than
 * the steady part had when its growth was last compared. A size cap low enough to hide growth loses rows here.
 */
export interface LongStream {
  readonly scenario: Scenario;
  /** For each quarter of the steady part, the events after which to measure state: the same places in each. */
  readonly quarters: readonly (readonly number[])[];
}

const ROUND_ROWS = 24;
const ROUNDS_A_QUARTER = 3;
const SAMPLES_A_ROUND = 4;
/** Three quarters of the steady part, and a margin. */
const BACKLOG_ROWS = ROUND_ROWS * (3 * ROUNDS_A_QUARTER + 3);
/** The rows of each other table that then look for their matches. */
const FOLLOWER_ROWS = 40;

export const generateLongStream: (spec: GeneratingSpec, seed: number) => LongStream = perSpecAndSeed((spec, seed) => {
  const recipe = recipeOf(spec);
  const stream = new Stream(recipe);
  const gap = Math.max(...recipe.gaps);
  const length = periodLength(recipe, gap, ROUND_ROWS);
  const running = spec.state?.clock === 'running';
  const waits = running && recipe.waits.length === 0 ? [offBeatWait(recipe.gaps)] : running ? recipe.waits : [];
  let start = roundUp(recipe.start, recipe.tick);
  const moveOn = (periodJustAdded: number, rows: number): void => {
    const stride = strideOf(recipe, periodJustAdded, rows);
    start += stride;
    if (waits[0]) stream.wait(stride - periodJustAdded, waits[0]);
  };

  const variety = new Random(`${seed} variety`);
  const steadyRound = (): number[] => {
    const before = stream.events.length;
    const random = new Random(`${seed} steady`);
    const rows = shareOf(recipe, ROUND_ROWS);
    stream.add({ period: { start, length }, random, variety, rows, lag: () => 0, waits, late: false });
    const count = stream.events.length - before;
    moveOn(length, ROUND_ROWS);
    return times(SAMPLES_A_ROUND, (sample) => before + Math.ceil((count * (sample + 1)) / SAMPLES_A_ROUND));
  };
  const quarters = times(4, () => times(ROUNDS_A_QUARTER, steadyRound).flat());

  const random = new Random(`${seed} backlog`);
  if (running) {
    // The clock stands still in a backlog, and one round is too few rows to tell a TTL that is a little off.
    const period = { start, length: periodLength(recipe, gap, BACKLOG_ROWS) };
    stream.add({ period, random, rows: shareOf(recipe, BACKLOG_ROWS), lag: () => 0, waits, late: false });
    moveOn(period.length, BACKLOG_ROWS);
  }
  // A lone table has no other to run ahead of, so its rows crowd into one gap.
  const backlog = recipe.tables.length > 1 ? periodLength(recipe, gap, BACKLOG_ROWS) : gap;
  for (const leader of recipe.tables) {
    stream.add({
      period: { start, length: backlog },
      random,
      rows: (table) => (table === leader ? BACKLOG_ROWS : FOLLOWER_ROWS),
      lag: (table) => (table === leader ? 0 : strideOf(recipe, backlog, BACKLOG_ROWS)),
      waits: [],
      late: false,
    });
    moveOn(backlog, BACKLOG_ROWS);
  }
  return { scenario: { name: 'long-stream', origin: 'generated', events: stream.events, disorder: false }, quarters };
});

/** From the start of one round to that of the next: clear of it, and in step with the gaps and with the day. */
function strideOf(recipe: Recipe, length: number, rows: number): number {
  const { gaps, tick, tables } = recipe;
  const longest = Math.max(DAY, ...gaps);
  const beat = [...gaps, DAY].reduce((sofar, gap) => {
    const both = (sofar / greatestCommonDivisor(sofar, gap)) * gap;
    return both <= 100 * longest ? both : sofar;
  }, tick);
  const delay = Math.max(...tables.map(({ table }) => table.watermark?.delay ?? 0));
  // Rows that may not tie are moved on a tick each.
  return roundUp(length + 2 * marginOf(recipe) + delay + tables.length * rows * tick, beat);
}

function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
