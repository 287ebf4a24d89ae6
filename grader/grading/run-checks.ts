import { expectBatch } from '../batch/batch.ts';
import { checkOutline } from '../checks/changelog.ts';
import type { Finding, Timeline } from '../checks/finding.ts';
import { timelineWithBatch } from '../checks/timeline.ts';
import { type CheckName, isAuthored } from '../course/exercise.ts';
import type { Program } from '../model/engine.ts';
import { InvalidSubmission, Unsupported } from '../model/errors.ts';
import type { EngineName } from '../model/trace.ts';
import { type Attempt, isSecret } from './attempt.ts';
import { withProgram } from './engines.ts';
import { diagnoseOn, explain, telling } from './explain.ts';
import { type Outcome, SCENARIO_CHECKS } from './judge.ts';
import { judgeAll } from './judge-all.ts';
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

const WRONG_ALREADY: Finding = {
  code: 'state-wrong-rows',
  message: 'State does not grow, but that counts only with the right result. Mend convergence first.',
};

export async function runChecks(attempt: Attempt): Promise<Verdicts> {
  const { exercise, program, options } = attempt;
  await expectBatch(exercise.spec);
  const general = { changelog: checkOutline(exercise.spec, program.outline), convergence: [] };
  const { outcomes, unreplayable } = await judgeAll(attempt, general.changelog.length > 0);
  const engine = outcomes.every(({ trace }) => trace.engine === 'flink') ? 'flink' : 'reference';

  const found = new Map<CheckName, Finding[]>();
  for (const check of SCENARIO_CHECKS) found.set(check, await explain(attempt, check, outcomes, general[check]));
  if (unreplayable) found.set('convergence', [unreplayable]);
  const stopped = options.stopAtFirstFailure && [...found.values()].some(({ length }) => length > 0);
  const checks: Partial<Record<CheckName, Verdict>> = {};
  for (const [check, findings] of found) if (!stopped || findings.length > 0) checks[check] = { findings, engine };
  if (exercise.spec.state && !stopped) checks.state = await stateVerdict(attempt, outcomes);
  return { checks, ...(options.timelines && { timelines: await timelinesOf(attempt, outcomes) }) };
}

async function stateVerdict(attempt: Attempt, outcomes: readonly Outcome[]): Promise<Verdict> {
  const { exercise, submission, program, options } = attempt;
  const { checkState } = await import('../checks/state.ts');
  const run = (on: Program): Promise<Finding[]> =>
    checkState(exercise.spec, submission, on, options.seed ?? DEFAULT_SEED);
  // Only our own engines can say how much state they hold.
  const ownEngine = (options.engine ?? 'reference') === 'reference';
  const found = await (ownEngine
    ? run(program)
    : withProgram(exercise.spec, submission, 'reference', run).catch(refusedByUsAlone));
  // A long stream's wrong rows add nothing to those of a short one that the student can see.
  const wrongAlready = outcomes.some((one) => one.findings.convergence.length > 0 && !isSecret(one.scenario, options));
  const findings = found.map((one) => (wrongAlready && one.code === WRONG_ALREADY.code ? WRONG_ALREADY : one));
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
    if (!isAuthored(scenario) || isSecret(scenario, options)) continue;
    timelines.push(await timelineWithBatch(exercise.spec, scenario, trace));
  }
  return timelines;
}
