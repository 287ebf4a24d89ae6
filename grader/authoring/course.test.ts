// What holds for every exercise that we ship, beyond what `grade check` proves.
import { expect, test } from 'vitest';
import { findExercises, loadExercise } from '../course/load.ts';
import { smallestFailure } from '../grading/counterexample.ts';
import { withProgram } from '../grading/engines.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import { judge } from '../grading/judge.ts';
import { findAmbiguity } from '../scenarios/ambiguity.ts';
import { generateScenarios } from '../scenarios/generate/scenarios.ts';
import { longStreams } from '../scenarios/testing/inputs.ts';
import { answersOf } from './answers.ts';

// A prediction has only its written scenarios.
const exercises = findExercises(['exercises'])
  .map((folder) => loadExercise(folder))
  .filter(({ spec }) => !spec.accepts.includes('changelog'));

test.each(exercises)('$id generates inputs with one right answer, by its own keys and by default', async ({ spec }) => {
  for (const variant of [spec, { ...spec, generate: {} }]) {
    for (const seed of [1, 2, 3]) {
      for (const { events, disorder } of [
        ...(await generateScenarios(variant, seed)),
        ...(variant.state ? await longStreams(variant, seed) : []).map((events) => ({ events })),
      ]) {
        expect(findAmbiguity(spec.tables, events, disorder)).toBeUndefined();
      }
    }
  }
});

test.each(exercises)('$id catches its hard-coded answer by a generated scenario alone', async (exercise) => {
  const { submission } = answersOf(exercise).find(({ path }) => /hard-coded\.\w+$/.test(path));
  const statusWith = async (generate) => {
    const spec = { ...exercise.spec, generate, state: undefined };
    const rubric = { ...exercise.rubric, hidden: [] };
    return (await gradeExercise({ ...exercise, spec, rubric }, submission, { shrink: false })).status;
  };
  expect(await statusWith(undefined)).toBe('passed');
  expect(await statusWith(exercise.spec.generate)).toBe('failed');
});

/** Undefined where every generated scenario converges. */
function counterexampleLength(exercise, submission) {
  return withProgram(exercise.spec, submission, 'reference', async (program) => {
    const attempt = { exercise, submission, program, options: {} };
    for (const scenario of await generateScenarios(exercise.spec, 1)) {
      const outcome = await judge(attempt, scenario, ['convergence']);
      if (outcome.findings.convergence.length === 0) continue;
      return (await smallestFailure(attempt, outcome, 'convergence'))?.events.length;
    }
    return undefined;
  });
}

test('the counterexamples for the wrong answers have a median of at most 5 events', async ({ annotate }) => {
  const lengths = [];
  for (const exercise of exercises) {
    for (const { role, submission, expectation } of answersOf(exercise)) {
      if (role === 'wrong' && expectation.fails?.includes('convergence')) {
        lengths.push(await counterexampleLength(exercise, submission));
      }
    }
  }
  const found = lengths.filter((length) => length !== undefined).sort((a, b) => a - b);
  const median = found[found.length >> 1];
  await annotate(
    `${found.length} of ${lengths.length} fail a generated scenario: median ${median}, most ${found.at(-1)}`,
  );
  // The others need the search or a second sink: a TTL that runs out, a change of the clocks, a cap on state.
  expect(found.length).toBeGreaterThan(0.85 * lengths.length);
  expect(median).toBeLessThanOrEqual(5);
});
