import { batchAnswerIfAny } from '../batch/batch.ts';
import type { Scenario } from '../course/exercise.ts';
import { InvalidSubmission, LimitExceeded, Unsupported, UsageError } from '../model/errors.ts';
import type { Attempt } from './attempt.ts';
import { judge, type Outcome, type ScenarioCheck } from './judge.ts';

/** The outcome on the fewest events of a generated scenario that still fail a check in the same way. */
export async function smallestFailure(attempt: Attempt, outcome: Outcome, check: ScenarioCheck): Promise<Outcome> {
  const code = outcome.findings[check][0]?.code;
  const smaller = await smallest(attempt, outcome.scenario, async (scenario) => {
    const { findings } = await judge(attempt, scenario, [check]);
    return findings[check].some((finding) => finding.code === code);
  });
  if (smaller === outcome.scenario) return outcome;
  const again = await judge(attempt, smaller, [check]);
  return again.findings[check].length > 0 ? again : outcome;
}

/** The same for a crash, with the error that those events give. */
export async function smallestCrash(
  attempt: Attempt,
  scenario: Scenario,
  error: InvalidSubmission,
): Promise<{ scenario: Scenario; error: InvalidSubmission }> {
  // Each try would take as long as the limit allows.
  if (error instanceof LimitExceeded) return { scenario, error };
  const crashOf = async ({ events }: Scenario): Promise<InvalidSubmission | undefined> => {
    try {
      await attempt.program.replay(events);
      return undefined;
    } catch (other) {
      if (other instanceof InvalidSubmission && other.code === error.code) return other;
      throw other;
    }
  };
  const smaller = await smallest(attempt, scenario, async (candidate) => (await crashOf(candidate)) !== undefined);
  const again = smaller === scenario ? undefined : await crashOf(smaller);
  return again ? { scenario: smaller, error: again } : { scenario, error };
}

async function smallest(
  { exercise, options }: Attempt,
  scenario: Scenario,
  fails: (candidate: Scenario) => Promise<boolean>,
): Promise<Scenario> {
  if (scenario.origin !== 'generated' || options.shrink === false || options.stopAtFirstFailure) return scenario;
  const { shrink } = await import('../scenarios/shrink.ts');
  let givenUp = false;
  const events = await shrink(exercise.spec, scenario, async (candidate) => {
    try {
      return !givenUp && (await fails({ ...scenario, events: candidate }));
    } catch (error) {
      // The verdict is in already: what happens on an input of the shrinker's making cannot change it.
      // After a limit, or a `batch` that may have run away, each further try could take as long.
      givenUp = error instanceof LimitExceeded || error instanceof UsageError;
      if (givenUp || error instanceof InvalidSubmission || error instanceof Unsupported) return false;
      throw error;
    }
  });
  // A finding is explained by the batch answer, which a shrinking for kinds has not asked for yet.
  const useful = events.length < scenario.events.length && (await batchAnswerIfAny(exercise.spec, events));
  return useful ? { ...scenario, events } : scenario;
}
