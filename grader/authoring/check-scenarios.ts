import { batchAnswerIfAny, batchIsSettled } from '../batch/batch.ts';
import { inspectBatch } from '../batch/model.ts';
import type { Exercise, Scenario, Spec, Submission } from '../course/exercise.ts';
import { rubricFileOf, specFileOf } from '../course/load.ts';
import { withProgram } from '../grading/engines.ts';
import { continuesAfter, type InputEvent } from '../model/table.ts';
import type { Trace } from '../model/trace.ts';
import { sameRow } from '../model/values.ts';
import { findAmbiguity } from '../scenarios/ambiguity.ts';
import type { Problem } from './soundness.ts';

/** The written and hidden scenarios that have no single right answer, or are no valid input. */
export function ambiguousScenarios(exercise: Exercise): Problem[] {
  return authoredScenarios(exercise).flatMap((scenario) => {
    const found = findAmbiguity(exercise.spec.tables, scenario.events, scenario.disorder);
    return found ? problemAt(exercise, scenario, found.event, found.message) : [];
  });
}

/** What `batch` leaves to chance: the order of its result, and ties in a written or hidden scenario. */
export async function openQuestions(exercise: Exercise): Promise<Problem[]> {
  const { spec } = exercise;
  const problems: Problem[] = [];
  if ((await inspectBatch(spec.batch)).ordersResult) {
    const message = '`batch` ends in an ORDER BY, but no check tests the order of rows. Remove it.';
    problems.push({ kind: 'broken', message: `${spec.batchLocation ?? specFileOf(exercise.folder)}: ${message}` });
  }
  for (const scenario of authoredScenarios(exercise)) {
    const event = await firstOpenTie(spec, scenario.events);
    if (event === undefined) continue;
    const message =
      'Rows tie here, and `batch` leaves open which of them it takes, so right answers differ. Add a tie-breaker to ' +
      'its ORDER BY, or change a value.';
    problems.push(problemAt(exercise, scenario, event, message));
  }
  return problems;
}

/** Only the results that are compared count. Where `batch` fails, grading the solution says so. */
async function firstOpenTie(spec: Spec, events: readonly InputEvent[]): Promise<number | undefined> {
  const isOpen = async (length: number): Promise<boolean> => {
    const start = events.slice(0, length);
    return (await batchAnswerIfAny(spec, start)) !== undefined && !(await batchIsSettled(spec, start));
  };
  if (spec.output.converge === 'at-end' && !(await isOpen(events.length))) return undefined;
  for (let length = 1; length <= events.length; length++) {
    if (!continuesAfter(events, length - 1) && (await isOpen(length))) return length;
  }
  return undefined;
}

/** With a TTL, Flink emits the updates that it otherwise skips. This one is too long to expire anything. */
const WITH_TTL = "SET 'table.exec.state.ttl' = '36500 d'; ";

/** The scenarios whose expected kinds depend on whether an update that changes nothing is emitted. */
export async function idleUpdates(exercise: Exercise, solution: Submission): Promise<Problem[]> {
  const { spec } = exercise;
  if (spec.output.mode === 'append' || spec.output.compare === 'net') return [];
  const text = solution.language === 'sql' ? WITH_TTL + solution.text : solution.text;
  return withProgram(spec, { ...solution, text }, 'auto', async (program) => {
    const problems: Problem[] = [];
    for (const scenario of authoredScenarios(exercise)) {
      if (!scenario.expected || scenario.disorder) continue;
      const event = findIdleUpdate(await program.replay(scenario.events));
      if (event === undefined) continue;
      const message =
        'This update leaves its output row unchanged. Flink skips it, but emits it once a TTL is set, so right ' +
        'answers differ in their kinds. Change a value, or use `compare: net`.';
      problems.push(problemAt(exercise, scenario, event, message));
    }
    return problems;
  });
}

function findIdleUpdate({ steps }: Trace): number | 'end' | undefined {
  return steps.find(({ changes }) =>
    changes.some(({ kind, row }, index) => {
      const before = changes[index - 1];
      return kind === '+U' && before?.kind === '-U' && sameRow(before.row, row);
    }),
  )?.event;
}

function authoredScenarios({ spec, rubric }: Exercise): Scenario[] {
  return [...spec.scenarios, ...(rubric?.hidden ?? [])];
}

function problemAt(exercise: Exercise, scenario: Scenario, event: number | 'end', reason: string): Problem {
  const file = scenario.origin === 'hidden' ? rubricFileOf(exercise) : specFileOf(exercise.folder);
  return { kind: 'broken', message: `${file}: In "${scenario.name}", event ${event}: ${reason}` };
}
