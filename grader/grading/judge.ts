import { checkChanges } from '../checks/changelog.ts';
import { checkConvergence } from '../checks/convergence.ts';
import type { Finding } from '../checks/finding.ts';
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
  const { exercise, program, submission } = attempt;
  const trace = await program.replay(scenario.events, { maxSteps });
  const changelog = checks.includes('changelog') ? checkChanges(exercise.spec, scenario, trace) : [];
  const convergence: Finding[] = [];
  if (checks.includes('convergence')) {
    convergence.push(...(await checkConvergence(exercise.spec, scenario, trace)));
    // The search is after wrong results. What a restart loses, the other scenarios show.
    if (submission.language === 'ts' && scenario.origin !== 'searched') {
      const { checkFailover } = await import('../checks/failover.ts');
      convergence.push(...(await checkFailover(program, scenario, trace)));
    }
  }
  return { scenario, trace, findings: { changelog, convergence } };
}
