import { checkChanges } from '../checks/changelog.ts';
import { checkConvergence } from '../checks/convergence.ts';
import type { Finding } from '../checks/finding.ts';
import { onceFor } from '../checks/once.ts';
import type { Scenario } from '../course/exercise.ts';
import type { Trace } from '../model/trace.ts';
import type { Attempt } from './attempt.ts';

/** The checks that are made on every scenario. */
export const SCENARIO_CHECKS = ['changelog', 'convergence'] as const;

export type ScenarioCheck = (typeof SCENARIO_CHECKS)[number];

export interface Outcome {
  readonly scenario: Scenario;
  readonly trace: Trace;
  readonly findings: Readonly<Record<ScenarioCheck, readonly Finding[]>>;
}

/** Replays a scenario once, and makes the given checks on it. */
export async function judge(
  attempt: Attempt,
  scenario: Scenario,
  checks: readonly ScenarioCheck[],
  maxSteps?: number,
): Promise<Outcome> {
  const {
    exercise: { spec },
    program,
    submission,
  } = attempt;
  const trace = await program.replay(scenario.events, { maxSteps });
  const { origin, name, stops } = scenario;
  const { changelog, convergence } = await onceFor(spec, trace, `${checks} ${stops} ${origin} ${name}`, async () => ({
    changelog: checks.includes('changelog') ? checkChanges(spec, scenario, trace) : [],
    convergence: checks.includes('convergence') ? await checkConvergence(spec, scenario, trace) : [],
  }));
  // The search is after wrong results. What a restart loses, the other scenarios show.
  const restarts = checks.includes('convergence') && submission.language === 'ts' && origin !== 'searched';
  const lost = restarts ? await (await import('../checks/failover.ts')).checkFailover(program, scenario, trace) : [];
  return { scenario, trace, findings: { changelog, convergence: [...convergence, ...lost] } };
}
