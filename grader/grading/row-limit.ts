// Tells whether a number in an answer bounds its rows, where that many rows are too many to replay.
import type { Finding } from '../checks/finding.ts';
import type { Scenario, Submission } from '../course/exercise.ts';
import { InvalidSubmission, TooBusy, Unsupported, UsageError } from '../model/errors.ts';
import { volumeProbes } from '../scenarios/search/plan.ts';
import type { World } from '../scenarios/search/world.ts';
import { shrink } from '../scenarios/shrink.ts';
import type { Attempt } from './attempt.ts';
import { withProgram } from './engines.ts';
import { isEvidence } from './evidence.ts';
import { judge } from './judge.ts';
import type { Prober } from './prober.ts';

type Fails = (scenario: Scenario) => Promise<boolean>;

const NUMBER = /(?<![\w.'])(?:0x[\da-f_]+|\d[\d_]*(?:e\d+)?)(?![\w.'])/gi;

/** No stream is expected to hold more rows than an INT can count, unless a LIMIT says so. */
const MOST_ROWS = 2 ** 31 - 2;

/** What the number is replaced by. With the low one, `volumeProbes` still gives fewer rows than the high one. */
const [LOW, HIGH] = [15, 120];

export function spells({ text }: Submission, count: number): boolean {
  return (text.match(NUMBER) ?? []).some((number) => numberFrom(number) === count);
}

/**
 * With the number made small, the answer must go wrong just when the rows outnumber it: with the low number and not with
 * the high, and on no part of that input with far fewer rows. A factor, a duration or a bound on a value does not.
 */
export async function boundsRows(attempt: Attempt, world: World, count: number, prober: Prober): Promise<boolean> {
  const { text } = attempt.submission;
  if (count > MOST_ROWS && !new RegExp(`\\b(LIMIT|FIRST|NEXT)\\s+${count}\\b`, 'i').test(text)) return false;
  const using = (number: number, use: (fails: Fails) => Promise<boolean>): Promise<boolean> => {
    const changed = text.replace(NUMBER, (found) => (numberFrom(found) === count ? String(number) : found));
    return withChanged({ ...attempt, submission: { ...attempt.submission, text: changed } }, prober, use);
  };
  return using(LOW, async (fails) => {
    for (const input of volumeProbes(world, LOW).map((probe) => prober.input(probe))) {
      if (!(await fails(input))) continue;
      if (!(await using(HIGH, async (failsWithHigh) => !(await failsWithHigh(input))))) return false;
      const fewest = await shrink(world.spec, input, (events) => fails({ ...input, events }));
      return fewest.length >= LOW - 1 && isEvidence(attempt, { ...input, events: fewest });
    }
    return false;
  });
}

export function rowLimitFinding({ text }: Submission, count: number): Finding {
  const start = [...text.matchAll(NUMBER)].findLast(([number]) => numberFrom(number) === count)?.index ?? 0;
  const before = text.slice(0, start).split('\n');
  return {
    code: 'row-limit',
    message:
      `The result goes wrong once there are more than about ${count} rows, which is too many to replay. To see it ` +
      `happen, write ${LOW} in place of ${count} and grade again. The exercise sets no limit on the number of rows.`,
    line: before.length,
    column: (before.at(-1)?.length ?? 0) + 1,
  };
}

/** False where the changed answer does not run. */
async function withChanged(
  attempt: Attempt,
  prober: Prober,
  use: (fails: Fails) => Promise<boolean>,
): Promise<boolean> {
  try {
    return await withProgram(attempt.exercise.spec, attempt.submission, 'reference', (program) =>
      use(async (scenario) => {
        const maxSteps = prober.stepsLeft - program.budget.spent;
        return (
          (await judge({ ...attempt, program }, scenario, ['convergence'], maxSteps)).findings.convergence.length > 0
        );
      }).finally(() => prober.charge(program.budget.spent)),
    );
  } catch (error) {
    const known = error instanceof InvalidSubmission || error instanceof Unsupported || error instanceof UsageError;
    if (!known || error instanceof TooBusy) throw error;
    return false;
  }
}

function numberFrom(number: string): number {
  return Number(number.replaceAll('_', ''));
}
