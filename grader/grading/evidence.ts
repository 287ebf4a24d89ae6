// A failure needs evidence: an input that the exercise allows, and that has one right answer.
import { batchAnswerIfAny, batchIsSettled } from '../batch/batch.ts';
import { solutionFile } from '../course/answer-files.ts';
import type { Scenario } from '../course/exercise.ts';
import { readSubmission } from '../course/submission.ts';
import { InvalidSubmission, TooBusy, Unsupported } from '../model/errors.ts';
import { fits, keepsApart } from '../scenarios/fair.ts';
import type { Attempt } from './attempt.ts';
import { withProgram } from './engines.ts';
import { judge, SCENARIO_CHECKS } from './judge.ts';

/** The cheap half of `isEvidence`. Generated values are the author's own choice, so only searched ones must fit. */
export async function isAllowed({ exercise: { spec }, submission }: Attempt, scenario: Scenario): Promise<boolean> {
  const { origin, events } = scenario;
  if (origin === 'searched') return fits(spec, submission.language, events);
  return keepsApart(spec, events) && (await batchAnswerIfAny(spec, events)) !== undefined;
}

/** Whether a failure on a generated or searched input counts. */
export async function isEvidence(attempt: Attempt, scenario: Scenario): Promise<boolean> {
  if (!(await isAllowed(attempt, scenario)) || !(await batchIsSettled(attempt.exercise.spec, scenario.events)))
    return false;
  return scenario.origin !== 'searched' || attempt.options.onTrial !== undefined || solutionPasses(attempt, scenario);
}

/** True also where there is no solution at hand, or none that our own engines can run. */
async function solutionPasses({ exercise, options }: Attempt, scenario: Scenario): Promise<boolean> {
  const path = solutionFile(exercise.rubricFolder);
  if (!path) return true;
  const submission = readSubmission(path);
  let runs = false;
  try {
    return await withProgram(exercise.spec, submission, 'reference', async (program) => {
      runs = true;
      const { findings } = await judge({ exercise, submission, program, options }, scenario, SCENARIO_CHECKS);
      return SCENARIO_CHECKS.every((check) => findings[check].length === 0);
    });
  } catch (error) {
    if (error instanceof TooBusy || !(error instanceof InvalidSubmission || error instanceof Unsupported)) throw error;
    return !runs;
  }
}
