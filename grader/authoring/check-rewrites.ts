import type { Exercise } from '../course/exercise.ts';
import { submissionFrom } from '../course/submission.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import type { Answer } from './answers.ts';
import { rewritesOf } from './rewrites.ts';
import type { Problem } from './soundness.ts';

/** Rewrites of the solution that give the right result, and yet fail the exact comparison of kinds. */
export async function failedRewrites(exercise: Exercise, { path, submission }: Answer): Promise<Problem[]> {
  if (submission.language !== 'sql' || exercise.spec.output.compare !== 'exact') return [];
  // Only the scenarios that somebody wrote have expected kinds.
  const written = { ...exercise, spec: { ...exercise.spec, generate: undefined, state: undefined } };
  const problems: Problem[] = [];
  for (const { name, line, text } of rewritesOf(submission.text)) {
    const { checks } = await gradeExercise(written, submissionFrom(submission.file, text), { reveal: true });
    const finding = checks.changelog?.findings.find(({ code }) => code === 'wrong-kinds');
    if (!finding || checks.convergence?.status !== 'passed') continue;
    const message =
      `${path}:${line}: The solution ${name.replace(/ \(\d+\)$/, '')} gives the same result with other kinds, so a ` +
      'right answer would fail. Use `compare: net`, or change the scenario.';
    problems.push({ kind: 'unsound', message, findings: [finding] });
  }
  return problems;
}
