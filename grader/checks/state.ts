// The state check: does retained state stay bounded, on streams whose answer is still right?
import { batchIsSettled } from '../batch/batch.ts';
import type { Spec, Submission } from '../course/exercise.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, LimitExceeded } from '../model/errors.ts';
import { continuesAfter, type InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { backlogs, USUAL_BACKLOG } from '../scenarios/long/backlog.ts';
import { steadyStreams } from '../scenarios/long/shapes.ts';
import { aimOf } from '../scenarios/search/aim.ts';
import { worldOf } from '../scenarios/search/world.ts';
import { checkAtEnd } from './convergence.ts';
import type { Finding } from './finding.ts';
import { growthFinding, type Rounds, total } from './growth.ts';
import { LONGEST_BACKLOG, RUN_ON_STEPS } from './limits.ts';
import { onceFor } from './once.ts';
import { restartsIn, runSteady, type SteadyRun } from './steady-run.ts';

const COMPARED_PREFIXES = 8;

/** Replays the long streams. Nothing that is logged there is kept. */
export async function checkState(
  spec: Spec,
  submission: Submission,
  program: Program,
  seed: number,
): Promise<Finding[]> {
  try {
    const finding = await findFault(spec, submission, program, seed);
    return finding ? [finding] : [];
  } catch (error) {
    if (!(error instanceof InvalidSubmission)) throw error;
    const code = error instanceof LimitExceeded ? 'state-limit' : 'state-crash';
    return [{ code, message: `A long stream did not run to its end. ${error.message}`, ...error.place }];
  }
}

async function findFault(
  spec: Spec,
  submission: Submission,
  program: Program,
  seed: number,
): Promise<Finding | undefined> {
  const world = await worldOf(spec);
  const aim = await aimOf(world, submission, program.outline);
  // Growth goes first: state that grows makes the rest slow, and it need not run.
  let usual: SteadyRun | undefined;
  for (const stream of await steadyStreams(world, seed, aim.placed)) {
    const running = runSteady(program, stream, aim, usual);
    // A crash on unusual rows is for the search to find, where it can show them.
    const run = await (usual ? running.catch(unless(InvalidSubmission)) : running);
    if (run?.grows) return growthFinding(run.rounds, stream.shape.words, spec.state?.clock === 'frozen');
    usual ??= run;
  }

  const wrongRows = (events: readonly InputEvent[], trace: Trace): Promise<Finding | undefined> =>
    onceFor(spec, trace, 'state', () => findWrongRows(spec, events, trace));
  const behind = async (rows: number, maxSteps?: number): Promise<Finding | undefined> => {
    const events = await backlogs(world, seed, rows);
    return wrongRows(events, await program.replay(events, { restartAfter: restartsIn(events), maxSteps }));
  };
  const fault = (usual && (await wrongRows(usual.events, usual.trace))) ?? (await behind(USUAL_BACKLOG));
  // State that levels off late may have run into a cap, which only as long a backlog would pass.
  const rows = Math.min(LONGEST_BACKLOG, eventsToFill(usual?.rounds ?? []));
  if (fault || rows <= USUAL_BACKLOG) return fault;
  return behind(rows, Math.min(RUN_ON_STEPS / 2, program.budget.left)).catch(unless(LimitExceeded));
}

function unless(kind: typeof InvalidSubmission): (error: unknown) => undefined {
  return (error) => {
    if (!(error instanceof kind)) throw error;
  };
}

function eventsToFill(rounds: Rounds): number {
  const peak = Math.max(...rounds.map(total));
  return rounds.find((sample) => total(sample) >= 0.9 * peak)?.afterEvent ?? 0;
}

/** Where the result must be right after every event, the end alone says little: later rows hide an earlier loss. */
async function findWrongRows(spec: Spec, events: readonly InputEvent[], trace: Trace): Promise<Finding | undefined> {
  const stops = spec.output.converge === 'every-event' ? COMPARED_PREFIXES : 1;
  for (let stop = stops; stop > 0; stop--) {
    let length = Math.floor((events.length * stop) / stops);
    if (continuesAfter(events, length - 1)) length++;
    const [start, steps] = [events.slice(0, length), stop === stops ? trace.steps : trace.steps.slice(0, length)];
    const [difference] = await checkAtEnd(spec, start, { ...trace, steps });
    if (!difference) continue;
    if (!difference.rows) {
      return {
        code: 'state-wrong-rows',
        message: `Bounded state counts only with the right result. ${difference.message}`,
      };
    }
    if (!(await batchIsSettled(spec, start))) continue;
    const message =
      `State does not grow, but after ${length} events the result differs from the batch answer. Bounded state ` +
      'counts only with the right result. Look for what only a long stream reaches, such as a limit on how many ' +
      'rows are kept: time should decide what goes, never a count.';
    return { code: 'state-wrong-rows', message, rows: difference.rows };
  }
  return undefined;
}
