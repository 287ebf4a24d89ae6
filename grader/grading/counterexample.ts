// Cuts a failing input of our making down to what a student should see.
import { isAuthored, type Scenario } from '../course/exercise.ts';
import { InvalidSubmission, LimitExceeded, TooBusy, Unsupported, UsageError } from '../model/errors.ts';
import { wholeChanges } from '../scenarios/changes.ts';
import { SHRINK_STEPS } from '../scenarios/limits.ts';
import type { Attempt } from './attempt.ts';
import { isAllowed, isEvidence } from './evidence.ts';
import { judge, type Outcome, type ScenarioCheck } from './judge.ts';

/** Whether an answer goes wrong on an input in the way that is being shown, within some steps. */
type Fails = (candidate: Scenario, maxSteps: number) => Promise<boolean>;

const FAILURES_TRIED = 3;

/** The fewest events that still fail a check in the same way. Undefined where no failing part of them is evidence. */
export async function smallestFailure(
  attempt: Attempt,
  outcome: Outcome,
  check: ScenarioCheck,
): Promise<Scenario | undefined> {
  const [{ code, event } = {}] = outcome.findings[check];
  const fails: Fails = async (candidate, maxSteps) => {
    const { findings } = await judge(attempt, candidate, [check], maxSteps);
    return findings[check].some((finding) => finding.code === code);
  };
  const whole = outcome.scenario;
  // The result at one event is the evidence, so what follows that event plays no part.
  const upToIt = code === 'wrong-rows' && typeof event === 'number' ? startOf(attempt, whole, event) : undefined;
  const start = upToIt && (await tryOut(attempt, fails)(upToIt)) ? upToIt : whole;
  return smallest(attempt, start, fails);
}

/** The same for a crash. */
export function smallestCrashing(
  attempt: Attempt,
  scenario: Scenario,
  error: InvalidSubmission,
): Promise<Scenario | undefined> {
  // Each try would take as long as the limit allows.
  if (error instanceof LimitExceeded)
    return isEvidence(attempt, scenario).then((counts) => (counts ? scenario : undefined));
  return smallest(
    attempt,
    scenario,
    async (candidate, maxSteps) => !!(await crashOf(attempt, candidate, error, maxSteps)),
  );
}

/** A crash as it is to be shown, with the error that those events give. */
export async function smallestCrash(
  attempt: Attempt,
  scenario: Scenario,
  error: InvalidSubmission,
): Promise<{ scenario: Scenario; error: InvalidSubmission }> {
  const isWhole = !isAuthored(scenario) && !scenario.searched;
  const smaller = isWhole ? await smallestCrashing(attempt, scenario, error) : undefined;
  const again = smaller?.partOf && (await crashOf(attempt, smaller, error));
  return smaller && again ? { scenario: smaller, error: again } : { scenario, error };
}

async function crashOf(
  { program }: Attempt,
  { events }: Scenario,
  { code }: InvalidSubmission,
  maxSteps?: number,
): Promise<InvalidSubmission | undefined> {
  try {
    await program.replay(events, { maxSteps });
    return undefined;
  } catch (error) {
    if (error instanceof InvalidSubmission && error.code === code) return error;
    throw error;
  }
}

function startOf({ exercise }: Attempt, scenario: Scenario, event: number): Scenario {
  const changes = wholeChanges(exercise.spec, scenario.events);
  const last = changes.findIndex((change) => change.some((one) => one === scenario.events[event - 1]));
  return partOf(scenario, changes.slice(0, last + 1).flat());
}

function partOf(scenario: Scenario, events: Scenario['events']): Scenario {
  return { ...scenario, events, stops: 0, partOf: scenario.partOf ?? scenario };
}

/** Where the smallest failure is no evidence, as with a tie, its last change is taken out and another is sought. */
async function smallest(attempt: Attempt, scenario: Scenario, fails: Fails): Promise<Scenario | undefined> {
  const {
    exercise: { spec },
    options,
  } = attempt;
  if ((options.shrink === false || options.stopAtFirstFailure) && (await isEvidence(attempt, scenario)))
    return scenario;
  const { shrink, without } = await import('../scenarios/shrink.ts');
  const failsToo = tryOut(attempt, fails);
  const stillFails = async (events: Scenario['events']): Promise<boolean> =>
    (await failsToo(partOf(scenario, events))) && isAllowed(attempt, partOf(scenario, events));
  for (let [rest, tries] = [scenario, 0]; tries < FAILURES_TRIED; tries++) {
    const events = await shrink(spec, rest, stillFails);
    const small = events.length < rest.events.length ? partOf(scenario, events) : rest;
    if (await isEvidence(attempt, small)) return small;
    rest = partOf(scenario, await without(spec, rest.events, events.slice(-1)));
    if (!(await failsToo(rest))) break;
  }
  return (await isEvidence(attempt, scenario)) ? scenario : undefined;
}

/** What else goes wrong on an input of the shrinker's making is no failure of the kind that is sought. */
function tryOut({ program: { budget } }: Attempt, fails: Fails): (candidate: Scenario) => Promise<boolean> {
  const end = budget.spent + Math.min(SHRINK_STEPS, budget.left / 4);
  let givenUp = false;
  return async (candidate) => {
    try {
      return !givenUp && (await fails(candidate, end - budget.spent));
    } catch (error) {
      // After a limit, each further try could take as long.
      givenUp = error instanceof LimitExceeded;
      if (error instanceof TooBusy) throw error;
      if (error instanceof InvalidSubmission || error instanceof Unsupported || error instanceof UsageError)
        return false;
      throw error;
    }
  };
}
