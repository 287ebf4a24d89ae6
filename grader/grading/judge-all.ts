import type { Finding } from '../checks/finding.ts';
import { isAuthored, type Scenario } from '../course/exercise.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { type Attempt, isSecret } from './attempt.ts';
import { smallestFailure } from './counterexample.ts';
import { inScenario } from './errors.ts';
import { judge, type Outcome, SCENARIO_CHECKS, type ScenarioCheck } from './judge.ts';
import { DEFAULT_SEED } from './report.ts';

export interface Judged {
  /** A generated or searched input that fails stands here in its smallest form. */
  readonly outcomes: readonly Outcome[];
  /** A failure of convergence that only an input too long to replay would show. */
  readonly unreplayable?: Finding;
}

/** Written scenarios, generated ones, the search, then hidden ones. Each is replayed, since any may crash the answer. */
export async function judgeAll(attempt: Attempt, failedAlready: boolean): Promise<Judged> {
  const { exercise, options } = attempt;
  const outcomes: Outcome[] = [];
  const failed = new Set<ScenarioCheck>();
  const open = (): ScenarioCheck[] => SCENARIO_CHECKS.filter((check) => !failed.has(check));
  const stopped = (): boolean => !!options.stopAtFirstFailure && (failedAlready || failed.size > 0);

  const judgeEach = async (scenarios: readonly Scenario[]): Promise<void> => {
    for (const scenario of scenarios) {
      if (outcomes.length > 0 && stopped()) return;
      // Once a check has failed, only a scenario that somebody wrote, and that may be shown, can add to the report.
      const checks = isAuthored(scenario) && !isSecret(scenario, options) ? SCENARIO_CHECKS : open();
      for (const outcome of await outcomesOf(attempt, scenario, checks)) {
        outcomes.push(outcome);
        for (const check of checks) if (outcome.findings[check].length > 0) failed.add(check);
      }
    }
  };

  await judgeEach(exercise.spec.scenarios);
  if (!stopped()) await judgeEach(await generateScenarios(exercise.spec, options.seed ?? DEFAULT_SEED));
  let unreplayable: Finding | undefined;
  // A wrong kind of change ends one search, and the next one is for a wrong result alone.
  for (let before = -1; exercise.spec.generate && !stopped() && !failed.has('convergence') && failed.size > before; ) {
    before = failed.size;
    const onFlink = outcomes.some(({ trace }) => trace.engine === 'flink');
    const hit = await (await import('./search.ts')).search(attempt, open(), onFlink);
    if (hit && 'events' in hit) await judgeEach([hit]);
    else unreplayable = hit;
  }
  if (unreplayable) failed.add('convergence');
  await judgeEach(exercise.rubric?.hidden ?? []);
  return { outcomes, unreplayable };
}

async function outcomesOf(attempt: Attempt, scenario: Scenario, checks: readonly ScenarioCheck[]): Promise<Outcome[]> {
  try {
    const outcome = await judge(attempt, scenario, checks);
    if (scenario.origin !== 'generated') return [outcome];
    const outcomes: Outcome[] = [];
    for (const check of checks.filter((name) => outcome.findings[name].length > 0)) {
      const smallest = await smallestFailure(attempt, outcome, check);
      if (smallest) outcomes.push(await judge(attempt, smallest, [check]));
    }
    return [{ ...outcome, findings: { changelog: [], convergence: [] } }, ...outcomes];
  } catch (error) {
    throw await inScenario(error, attempt, scenario);
  }
}
