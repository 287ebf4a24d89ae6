import { eventToJson } from '../checks/timeline.ts';
import type { Scenario, Submission } from '../course/exercise.ts';
import { Crash } from '../model/crash.ts';
import { InvalidSubmission, messageOf, Unsupported, UsageError } from '../model/errors.ts';
import { type Attempt, isSecret, withReason } from './attempt.ts';
import { smallestCrash } from './counterexample.ts';
import { replayCommand } from './replay-command.ts';
import type { ReportedError } from './report.ts';

export const SHOWN_EVENTS = 50;
const SHOWN_LOGS = 30;
const LONGEST_MESSAGE = 4000;
const LONGEST_SOURCE = 2000;

/** The student's fault, in a scenario that they may see. */
class ScenarioCrash extends Crash {
  readonly context: Pick<ReportedError, 'scenario' | 'input' | 'replay'>;

  constructor(error: InvalidSubmission, context: ScenarioCrash['context']) {
    super(error, error instanceof Crash ? error.steps : []);
    this.context = context;
  }
}

/** What to throw in place of an error that a scenario's replay or checks threw. */
export async function inScenario(error: unknown, attempt: Attempt, scenario: Scenario): Promise<unknown> {
  if (isSecret(scenario, attempt.options)) return redacted(error);
  if (error instanceof UsageError)
    return new UsageError(`${error.message}\nIt happened in the scenario "${scenario.name}".`);
  if (!(error instanceof InvalidSubmission)) return error;
  const smallest = await smallestCrash(attempt, scenario, error);
  const { events } = smallest.scenario;
  smallest.error.message = await withReason(attempt, scenario, smallest.error.message);
  return new ScenarioCrash(smallest.error, {
    scenario: scenario.name,
    ...(events.length <= SHOWN_EVENTS && { input: events.map((e) => eventToJson(e, attempt.exercise.spec.tables)) }),
    replay: replayCommand(attempt, smallest.scenario),
  });
}

/** Keeps only whose fault it is: a message, a code or a line number could all carry a hidden row. */
function redacted(error: unknown): Error {
  const reveal = 'Whoever holds the rubric can see why with --reveal.';
  if (error instanceof UsageError) return new UsageError(`The course fails on one of its hidden scenarios. ${reveal}`);
  if (!(error instanceof InvalidSubmission)) return new Unsupported(`A hidden scenario could not be run. ${reveal}`);
  const advice = 'Think of inputs that the exercise allows and the visible scenarios lack, such as NULLs.';
  return new InvalidSubmission('hidden-scenario', `It crashed or passed a limit on a hidden scenario. ${advice}`);
}

/** Only the student's own faults are `invalid`: anything unforeseen is ours. A `UsageError` is thrown on. */
export function describeError(
  error: unknown,
  submission: Submission,
): { status: 'invalid' | 'ungraded'; error: ReportedError } {
  if (error instanceof UsageError) throw error;
  if (!(error instanceof InvalidSubmission || error instanceof Unsupported)) {
    const detail = messageOf(error).split('\n')[0]?.slice(0, 300);
    const message = `The grader failed on this submission, which is no fault of yours: ${detail}`;
    return { status: 'ungraded', error: { message, code: 'internal-error' } };
  }
  const { place } = error;
  const source = place && submission.text.split('\n')[place.line - 1];
  const invalid = error instanceof InvalidSubmission;
  return {
    status: invalid ? 'invalid' : 'ungraded',
    error: {
      message: error.message.slice(0, LONGEST_MESSAGE),
      code: invalid ? error.code : 'unsupported',
      ...(place && { line: place.line, column: place.column }),
      ...(source !== undefined && source.length <= LONGEST_SOURCE && { source }),
      ...(error instanceof ScenarioCrash && error.context),
      ...(error instanceof Crash && wayTo(error)),
    },
  };
}

function wayTo({ steps }: Crash): Pick<ReportedError, 'event' | 'logs'> {
  const last = steps.at(-1);
  const logs = steps.flatMap(({ event, logs = [] }) => logs.map((text) => ({ event, text })));
  return { ...(last && { event: last.event }), ...(logs.length > 0 && { logs: logs.slice(-SHOWN_LOGS) }) };
}
