// Turns what the checks found into what the student is shown.
import { batchAnswer } from '../batch/batch.ts';
import { inspectBatch } from '../batch/model.ts';
import type { Finding } from '../checks/finding.ts';
import { timelineOf, timelineWithBatch } from '../checks/timeline.ts';
import type { CheckName } from '../course/exercise.ts';
import { partition } from '../model/arrays.ts';
import { type Attempt, isSecret, withReason } from './attempt.ts';
import { harmlessly } from './harmlessly.ts';
import type { Outcome, ScenarioCheck } from './judge.ts';
import { replayCommand } from './replay-command.ts';

/** The same for every failure: even its kind could carry what an operator saw. */
const HIDDEN_FINDING: Finding = {
  code: 'hidden-scenario',
  message: 'It fails on a hidden scenario. Think of inputs that the exercise allows and the visible scenarios lack.',
  hidden: true,
};

/** A check's findings: the diagnosis, those that concern no scenario, then those of each failing scenario. */
export async function explain(
  attempt: Attempt,
  check: ScenarioCheck,
  outcomes: readonly Outcome[],
  general: readonly Finding[],
): Promise<Finding[]> {
  const [secret, visible] = partition(outcomes, ({ scenario }) => isSecret(scenario, attempt.options));
  const fails = ({ findings }: Outcome): boolean => findings[check].length > 0;
  const cases = visible.filter(fails);
  if (cases.length + general.length === 0) return secret.some(fails) ? [HIDDEN_FINDING] : [];

  const evidence = cases.length > 0 ? cases : telling(visible);
  const [diagnosis] = await diagnoseOn(attempt, check, evidence, general);
  const [diagnosed, others] = partition(cases, ({ scenario }) => scenario.name === diagnosis?.scenario);
  const particular: Finding[] = [];
  for (const outcome of [...diagnosed, ...others]) particular.push(...(await shown(attempt, check, outcome)));
  // A query has the same columns in every scenario.
  const once = particular.filter(
    ({ code }, index) => code !== 'wrong-columns' || particular.findIndex((other) => other.code === code) === index,
  );
  return [...(diagnosis ? [diagnosis] : []), ...general, ...once];
}

/** One scenario's findings, of which the first carries its timeline and the command that replays it. */
async function shown(
  attempt: Attempt,
  check: ScenarioCheck,
  { scenario, trace, findings }: Outcome,
): Promise<Finding[]> {
  const {
    exercise: { spec },
    options,
  } = attempt;
  const replay = replayCommand(attempt, scenario);
  const message = await withReason(attempt, scenario, findings[check][0]?.message ?? '');
  const timeline = options.timelines
    ? await timelineWithBatch(spec, scenario, trace)
    : timelineOf(spec, scenario, trace);
  // An operator's columns can depend on its input. If the written scenarios pass, that input is what to show.
  const worthShowing = findings[check][0]?.code !== 'wrong-columns' || scenario.origin !== 'written';
  return findings[check].map((finding, index) => ({
    ...finding,
    ...(index === 0 && { message }),
    scenario: scenario.name,
    ...(scenario.origin === 'hidden' && { hidden: true }),
    ...(index === 0 && worthShowing && { timeline, replay }),
  }));
}

/** Where no scenario fails a check, the one whose answer is wrong says most, and otherwise the first. */
export function telling(outcomes: readonly Outcome[]): Outcome[] {
  const written = outcomes.filter(({ scenario }) => scenario.origin === 'written');
  return [written.find(({ findings }) => findings.convergence.length > 0) ?? written.slice(0, 1)].flat();
}

/** The diagnosis from the first of these outcomes that gives one. */
export async function diagnoseOn(
  { exercise: { spec }, submission, options }: Attempt,
  check: CheckName,
  outcomes: readonly Outcome[],
  general: readonly Finding[],
): Promise<Finding[]> {
  if (options.stopAtFirstFailure) return [];
  const { diagnose } = await import('../diagnosis/diagnose.ts');
  const model = await inspectBatch(spec.batch);
  for (const { scenario, trace, findings } of outcomes) {
    const own = check === 'state' ? [] : findings[check];
    const expected = await batchAnswer(spec, scenario.events);
    const failure = { spec, model, submission, scenario, trace, expected, check, findings: [...general, ...own] };
    const [found] = (await harmlessly(() => diagnose(failure))) ?? [];
    if (found) return [check === 'state' ? found : { ...found, scenario: scenario.name }];
  }
  return [];
}
