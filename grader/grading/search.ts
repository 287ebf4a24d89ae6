// Looks for an input on which this very answer differs from `batch`.
import type { Finding } from '../checks/finding.ts';
import type { Scenario } from '../course/exercise.ts';
import { InvalidSubmission, TooBusy, Unsupported } from '../model/errors.ts';
import { SEARCH_ROWS } from '../scenarios/limits.ts';
import { aimOf, joinAims } from '../scenarios/search/aim.ts';
import { MODEST_COUNT, probesFor, volumeProbes } from '../scenarios/search/plan.ts';
import { worldOf } from '../scenarios/search/world.ts';
import type { Attempt } from './attempt.ts';
import { withProgram } from './engines.ts';
import type { ScenarioCheck } from './judge.ts';
import { Prober } from './prober.ts';
import { boundsRows, rowLimitFinding, spells } from './row-limit.ts';

/** Flink takes a checkpoint after each event, so it is spared the long inputs. */
const EVENTS_ON_FLINK = 300;

/** The smallest input that fails one of the checks or crashes the answer, or else proof that a longer one would. */
export async function search(
  attempt: Attempt,
  checks: readonly ScenarioCheck[],
  onFlink: boolean,
): Promise<Scenario | Finding | undefined> {
  if (!onFlink) return searchWithin(attempt, checks, Number.POSITIVE_INFINITY);
  // The reference engine searches much faster. Flink still judges what it finds.
  try {
    return await withProgram(attempt.exercise.spec, attempt.submission, 'reference', (program) =>
      searchWithin({ ...attempt, program }, checks, Number.POSITIVE_INFINITY),
    );
  } catch (error) {
    if (error instanceof TooBusy || !(error instanceof Unsupported || error instanceof InvalidSubmission)) throw error;
    return searchWithin(attempt, checks, EVENTS_ON_FLINK);
  }
}

async function searchWithin(
  attempt: Attempt,
  checks: readonly ScenarioCheck[],
  mostEvents: number,
): Promise<Scenario | Finding | undefined> {
  const { exercise, submission, program, options } = attempt;
  const world = await worldOf(exercise.spec);
  const aim = joinAims(await aimOf(world, submission, program.outline), options.onTrial ?? []);
  const prober = new Prober(attempt, world, checks, mostEvents);
  const hit = await prober.firstHit(probesFor(world, aim, (probe) => prober.fits(probe)));
  if (hit || mostEvents < SEARCH_ROWS) return hit;

  for (const count of aim.counts.filter((number) => number > MODEST_COUNT)) {
    const written = spells(submission, count);
    if (prober.isSpent || (written && !(await boundsRows(attempt, world, count, prober)))) continue;
    const long = count < SEARCH_ROWS ? await prober.firstHit(volumeProbes(world, count)) : undefined;
    if (long || written) return long ?? rowLimitFinding(submission, count);
  }
  return undefined;
}
