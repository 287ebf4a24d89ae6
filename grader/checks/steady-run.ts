// Runs a steady stream on until its state has levelled off, or has grown for longer than the answer can account for.
import type { Program } from '../model/engine.ts';
import { LimitExceeded } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { StateSample, Trace } from '../model/trace.ts';
import type { SteadyStream } from '../scenarios/long/steady.ts';
import type { Aim } from '../scenarios/search/aim.ts';
import { YEAR } from '../scenarios/search/time-probes.ts';
import { type Rounds, trendOf } from './growth.ts';
import { PATIENT_COUNT, RAREST_LEAK, RUN_ON_STEPS, STEADY_EVENTS } from './limits.ts';

export interface SteadyRun {
  readonly grows: boolean;
  readonly fillsLate: boolean;
  readonly rounds: Rounds;
  /** The start of the run, which every answer must get through. */
  readonly events: readonly InputEvent[];
  readonly trace: Trace;
}

/** An operator is restarted this often, so that what it keeps outside managed state is lost, not overlooked. */
const EVENTS_BETWEEN_RESTARTS = 50;
const MOST_RESTARTS = 24;
const FEWEST_ROUNDS = 12;

/** Whatever the answer names, a leak of one row in this many shows. */
const USUAL_LEAK = 100;

export function restartsIn(events: readonly InputEvent[]): number[] {
  const every = Math.max(EVENTS_BETWEEN_RESTARTS, Math.ceil(events.length / MOST_RESTARTS));
  return Array.from({ length: Math.floor(events.length / every) }, (_, index) => (index + 1) * every);
}

/** `usual` is the run on the usual stream, which comes first. Only that one looks for a slow leak. */
export async function runSteady(
  program: Program,
  stream: SteadyStream,
  aim: Aim,
  usual?: SteadyRun,
): Promise<SteadyRun> {
  const thorough = usual === undefined;
  const most = Math.min(stream.mostRounds, Math.floor(STEADY_EVENTS / Math.max(1, stream.take(1).events.length)));
  const within = (rounds: number): number => Math.max(FEWEST_ROUNDS, Math.min(most, 4 * Math.ceil(rounds / 4)));
  const rowsOfATable = stream.shape.rows / stream.shape.recipe.tables.length;
  const leak = Math.max(USUAL_LEAK, ...aim.periods.filter((period) => period <= RAREST_LEAK));
  const least = within(thorough ? (4 * leak) / rowsOfATable : 0);
  const wanted = roundsToFill(stream, aim, stream.rarest);
  // An answer may count only some of a key's rows, or their timers, so it is given time for one a round.
  const patience = within(roundsToFill(stream, aim, 1));

  let rounds: Rounds = [];
  const decided = (): boolean =>
    trendOf(rounds) === 'slope' ? rounds.length >= patience : trendOf(rounds) === 'plateau' && rounds.length >= least;
  const replay = async (count: number, maxSteps?: number): Promise<{ events: InputEvent[]; trace: Trace }> => {
    const { events, ends } = stream.take(count);
    // It looks after ever more rounds, so that chance gets few tries.
    const looks = lookouts(count, [least, patience]);
    const until = (samples: readonly StateSample[]): boolean => {
      if (!looks.includes(samples.length) || samples.length < rounds.length) return false;
      rounds = [...samples];
      return decided();
    };
    const options = { measureStateAfter: ends, restartAfter: restartsIn(events), until, maxSteps };
    const trace = await program.replay(events, options);
    return { events: events.slice(0, trace.steps.length - 1), trace };
  };

  const start = await replay(within(thorough ? (4 * USUAL_LEAK) / rowsOfATable : 0));
  const fillsLate = !decided() && trendOf(rounds) !== 'plateau';
  if (!decided()) {
    // State that took long to fill on the usual stream will do so again, which says nothing new.
    const maxSteps = Math.min(usual?.fillsLate ? RUN_ON_STEPS / 10 : RUN_ON_STEPS, program.budget.left / 2);
    // An answer that cannot afford the rest is judged on as much as it got through.
    await replay(within(2 * Math.max(least, patience)), maxSteps).catch((error: unknown) => {
      if (!(error instanceof LimitExceeded)) throw error;
    });
  }
  if (rounds.length === 0) throw new Error('The engine did not measure state.');
  // Where a round takes little time, a long duration may be out of reach here, though not on the usual stream.
  const excused = (stream.shape.unbroken === true || usual?.fillsLate === true) && wanted > rounds.length;
  return { grows: trendOf(rounds) === 'slope' && !excused, fillsLate, rounds, ...start };
}

/** State may fill up for as long as a count or a duration in the answer, and needs as long again to be seen to stop. */
function roundsToFill(stream: SteadyStream, { counts, durations, readsCalendar }: Aim, perRound: number): number {
  const count = Math.max(0, ...counts.filter((number) => number <= PATIENT_COUNT));
  const duration = Math.max(readsCalendar ? YEAR : 0, ...durations.filter((length) => length <= 2 * YEAR));
  return 2 * Math.max(count / perRound, duration / stream.stride);
}

function lookouts(last: number, others: readonly number[]): number[] {
  const rounds = [last, ...others];
  for (let round = FEWEST_ROUNDS; round < last; round *= 2) rounds.push(round);
  return rounds.filter((round) => round <= last);
}
