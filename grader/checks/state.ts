// The state check: does retained state stay bounded, on a stream whose answer is still right?
import type { Spec } from '../course/exercise.ts';
import { at } from '../model/arrays.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, LimitExceeded } from '../model/errors.ts';
import type { InputEvent } from '../model/table.ts';
import type { StateSample, Trace } from '../model/trace.ts';
import { generateLongStream, type LongStream } from '../scenarios/long-stream.ts';
import { checkAtEnd } from './convergence.ts';
import type { Finding } from './finding.ts';
import { listed } from './show.ts';

/** An operator is restarted this often, so that what it keeps outside managed state is lost, not overlooked. */
const EVENTS_BETWEEN_RESTARTS = 50;
const COMPARED_PREFIXES = 16;
const CHARTED_SAMPLES = 8;
const NAMED_STATES = 3;

/** Replays the long stream. Nothing that is logged there is kept. */
export async function checkState(spec: Spec, program: Program, seed: number): Promise<Finding[]> {
  const stream = generateLongStream(spec, seed);
  const { events } = stream.scenario;
  const restartAfter = events.flatMap((_, index) => ((index + 1) % EVENTS_BETWEEN_RESTARTS === 0 ? index + 1 : []));
  try {
    // The steady part goes first and alone: state that grows makes the rest slow, and it need not run.
    const measureStateAfter = stream.quarters.flat();
    const steady = await program.replay(events.slice(0, measureStateAfter.at(-1)), { measureStateAfter, restartAfter });
    const growth = findGrowth(spec, stream, steady.state);
    if (growth) return [growth];

    const trace = await program.replay(events, { restartAfter });
    return await findWrongRows(spec, events, trace, steady.steps.length);
  } catch (error) {
    if (!(error instanceof InvalidSubmission)) throw error;
    const code = error instanceof LimitExceeded ? 'state-limit' : 'state-crash';
    return [
      { code, message: `A stream of ${events.length} events did not run to its end. ${error.message}`, ...error.place },
    ];
  }
}

/** Where the result must be right after every event, the end alone says little: later rows hide an earlier loss. */
async function findWrongRows(
  spec: Spec,
  events: readonly InputEvent[],
  trace: Trace,
  from: number,
): Promise<Finding[]> {
  const stops = spec.output.converge === 'every-event' ? COMPARED_PREFIXES : 1;
  for (let stop = stops; stop > 0; stop--) {
    const length = from + Math.floor(((events.length - from) * stop) / stops);
    const steps = stop === stops ? trace.steps : trace.steps.slice(0, length);
    const [difference] = await checkAtEnd(spec, events.slice(0, length), { ...trace, steps });
    if (!difference) continue;
    if (!difference.rows) {
      return [
        { code: 'state-wrong-rows', message: `Bounded state counts only with the right result. ${difference.message}` },
      ];
    }
    const message =
      `State does not grow, but after ${length} events the result differs from the batch answer. Bounded state ` +
      'counts only with the right result. If the short scenarios converge, then rows that are still needed are ' +
      'dropped: let time decide what goes, never a count.';
    return [{ code: 'state-wrong-rows', message, rows: difference.rows }];
  }
  return [];
}

/**
 * The quarters hold the same events, so bounded state is the same in each once the first has filled it. State grows
 * when both its low and its high point rise, twice running: clearing up now and then moves them, but not in step.
 */
function findGrowth(spec: Spec, { quarters }: LongStream, samples: readonly StateSample[]): Finding | undefined {
  const measured = quarters.map((places) => samples.filter(({ afterEvent }) => places.includes(afterEvent)));
  if (measured.some(({ length }) => length === 0)) throw new Error('The engine did not measure state.');
  const totals = measured.slice(1).map((quarter) => quarter.map(total));
  const rises = (extreme: (...sizes: number[]) => number): boolean =>
    totals.slice(1).every((sizes, index) => extreme(...sizes) > extreme(...at(totals, index)));
  if (!rises(Math.min) || !rises(Math.max)) return undefined;

  const ends = measured.map((quarter) => at(quarter, quarter.length - 1));
  const [early, late] = [at(ends, 0), at(ends, ends.length - 1)];
  const frozen =
    spec.state?.clock === 'frozen' ? ' Processing time stands still in this check, so a TTL frees nothing.' : '';
  const every = Math.ceil(samples.length / CHARTED_SAMPLES);
  return {
    code: 'state-grows',
    message:
      `State grows with the length of the stream: ${total(early)} entries after ${early.afterEvent} events, and ` +
      `${total(late)} after ${late.afterEvent}. What grows: ${growers(early, late)}.${frozen}`,
    growth: samples
      .filter((_, index) => (samples.length - 1 - index) % every === 0)
      .map((sample) => ({ events: sample.afterEvent, size: total(sample) })),
  };
}

function total({ sizes }: StateSample): number {
  return Object.values(sizes).reduce((sum, size) => sum + size, 0);
}

function growers(early: StateSample, late: StateSample): string {
  const before = new Map(Object.entries(early.sizes));
  const grown = Object.entries(late.sizes)
    .map(([name, to]) => ({ name, from: before.get(name) ?? 0, to }))
    .filter(({ from, to }) => to > from)
    .sort((a, b) => b.to - b.from - (a.to - a.from));
  const named = grown.slice(0, NAMED_STATES).map(({ name, from, to }) => `${name} (from ${from} to ${to})`);
  return listed(grown.length > NAMED_STATES ? [...named, `${grown.length - NAMED_STATES} more`] : named);
}
