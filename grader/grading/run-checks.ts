import { checkOutline } from '../checks/changelog.ts';
import type { Finding, Timeline } from '../checks/finding.ts';
import { timelineWithBatch } from '../checks/timeline.ts';
import type { CheckName } from '../course/exercise.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { EngineName } from '../model/trace.ts';
import { scenariosOf } from '../scenarios/scenarios.ts';
import { type Attempt, isSecret } from './attempt.ts';
import { withProgram } from './engines.ts';
import { inScenario } from './errors.ts';
import { diagnoseOn, explain, telling } from './explain.ts';
import { judge, type Outcome, SCENARIO_CHECKS, type ScenarioCheck } from './judge.ts';
import { DEFAULT_SEED } from './report.ts';

/** A check that ran to its end, or failed on the way. It passed if it has no findings. */
export interface Verdict {
  readonly findings: readonly Finding[];
  readonly engine: EngineName;
}

export interface Verdicts {
  /** A check that is absent was skipped. */
  readonly checks: Readonly<Partial<Record<CheckName, Verdict>>>;
  readonly timelines?: readonly Timeline[];
}

export async function runChecks(attempt: Attempt): Promise<Verdicts> {
  const { exercise, program, options } = attempt;
  (await import('../batch/database.ts')).startSoon();
  const general = { changelog: checkOutline(exercise.spec, program.outline), convergence: [] };
  const outcomes = await judgeAll(attempt, general.changelog.length > 0);
  const engine = outcomes.every(({ trace }) => trace.engine === 'flink') ? 'flink' : 'reference';

  const found = new Map<CheckName, Finding[]>();
  for (const check of SCENARIO_CHECKS) found.set(check, await explain(attempt, check, outcomes, general[check]));
  const stopped = options.stopAtFirstFailure && [...found.values()].some(({ length }) => length > 0);
  const checks: Partial<Record<CheckName, Verdict>> = {};
  for (const [check, findings] of found) if (!stopped || findings.length > 0) checks[check] = { findings, engine };
  if (exercise.spec.state && !stopped) checks.state = await stateVerdict(attempt, outcomes);
  return { checks, ...(options.timelines && { timelines: await timelinesOf(attempt, outcomes) }) };
}

/** Every scenario is replayed, since any may crash the submission. */
async function judgeAll(attempt: Attempt, failedAlready: boolean): Promise<Outcome[]> {
  const { exercise, options } = attempt;
  const outcomes: Outcome[] = [];
  const failed = new Set<ScenarioCheck>();
  for (const scenario of scenariosOf(exercise, options.seed ?? DEFAULT_SEED)) {
    // Once a check has failed, only a scenario that somebody wrote, and that may be shown, can add to the report.
    const addsToReport = scenario.origin !== 'generated' && !isSecret(scenario, options);
    const checks = SCENARIO_CHECKS.filter((check) => addsToReport || !failed.has(check));
    try {
      const outcome = await judge(attempt, scenario, checks);
      outcomes.push(outcome);
      for (const check of checks) if (outcome.findings[check].length > 0) failed.add(check);
    } catch (error) {
      throw await inScenario(error, attempt, scenario);
    }
    if (options.stopAtFirstFailure && (failedAlready || failed.size > 0)) break;
  }
  return outcomes;
}

async function stateVerdict(attempt: Attempt, outcomes: readonly Outcome[]): Promise<Verdict> {
  const { exercise, submission, program, options } = attempt;
  const { checkState } = await import('../checks/state.ts');
  const run = (on: Program): Promise<Finding[]> => checkState(exercise.spec, on, options.seed ?? DEFAULT_SEED);
  // Only our own engines can say how much state they hold.
  const ownEngine = (options.engine ?? 'reference') === 'reference';
  const findings = await (ownEngine
    ? run(program)
    : withProgram(exercise.spec, submission, 'reference', run).catch(refusedByUsAlone));
  const diagnosis = findings.length > 0 ? await diagnoseOn(attempt, 'state', telling(outcomes), findings) : [];
  return { findings: [...diagnosis, ...findings], engine: 'reference' };
}

/** Flink has run the query by now, so where the reference engine refuses it, the fault is ours. */
function refusedByUsAlone(error: unknown): never {
  if (!(error instanceof InvalidSubmission)) throw error;
  const gap = 'Flink runs this query, but the reference engine, which the state check needs, refuses it.';
  throw new Unsupported(`${gap} ${error.message}`, error.place);
}

async function timelinesOf({ exercise, options }: Attempt, outcomes: readonly Outcome[]): Promise<Timeline[]> {
  const timelines: Timeline[] = [];
  for (const { scenario, trace } of outcomes) {
    if (scenario.origin === 'generated' || isSecret(scenario, options)) continue;
    timelines.push(await timelineWithBatch(exercise.spec, scenario, trace));
  }
  return timelines;
}
