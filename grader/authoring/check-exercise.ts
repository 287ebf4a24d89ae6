import type { Exercise } from '../course/exercise.ts';
import { exerciseIdOf, loadExercise } from '../course/load.ts';
import { sinkExercises } from '../course/sinks.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import type { ExerciseReport } from '../grading/report.ts';
import { at } from '../model/arrays.ts';
import { UsageError } from '../model/errors.ts';
import type { Aim } from '../scenarios/search/aim.ts';
import { aimsOfWrong } from './aims.ts';
import { type Answer, answersOf } from './answers.ts';
import { MutantCheck } from './check-mutants.ts';
import { failedRewrites } from './check-rewrites.ts';
import { ambiguousScenarios, idleUpdates, openQuestions } from './check-scenarios.ts';
import { departure, surprises } from './departure.ts';
import { noteOnNulls, notesOn } from './notes.ts';
import type { CheckOptions, Problem, Soundness } from './soundness.ts';

/** Proves that an exercise is sound, or says why not. A broken file is a problem of its own exercise alone. */
export async function checkExercise(folder: string, options: CheckOptions): Promise<Soundness> {
  try {
    return await checkLoaded(loadExercise(folder, options), options);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const problems = [{ kind: 'broken', message: error.message } as const];
    return { id: exerciseIdOf(folder), problems, notes: [], starters: [] };
  }
}

async function checkLoaded(exercise: Exercise, options: CheckOptions): Promise<Soundness> {
  const invalid = ambiguousScenarios(exercise);
  const ambiguous = invalid.length > 0 ? invalid : await inEverySink(exercise, openQuestions);
  if (ambiguous.length > 0) return { id: exercise.id, problems: ambiguous, notes: [], starters: [] };

  const answers = answersOf(exercise);
  const solution = at(answers, 0);
  const mutants = new MutantCheck(exercise, solution);
  const aims = await inEverySink(exercise, (part) => aimsOfWrong(part, answers));
  const departures = new Map<Answer, Problem>();
  const starters: Soundness['starters'][number][] = [];
  let mistakePasses = false;
  // Seeds go outermost, so that each one's scenarios and batch answers serve every answer.
  for (const [index, seed] of options.seeds.entries()) {
    for (const answer of answers.filter((candidate) => !departures.has(candidate))) {
      const report = await grade(exercise, answer, seed, options, aims);
      const problem = problemWith(answer, report, seed);
      if (problem) departures.set(answer, problem);
      if (problem && report.status === 'passed') mistakePasses = true;
      const { score, maxScore } = report;
      if (answer.role === 'starter' && index === 0 && score !== null) {
        starters.push({ file: answer.submission.file, score, maxScore });
      }
    }
    if (!departures.has(solution)) await mutants.grade(seed);
  }

  const solved = !departures.has(solution);
  const mutation = solved ? await mutants.result() : undefined;
  const idle = solved ? await inEverySink(exercise, (part) => idleUpdates(part, solution.submission)) : [];
  const rewrites = solved ? await inEverySink(exercise, (part) => failedRewrites(part, solution)) : [];
  const having = (...roles: Answer['role'][]): number => answers.filter(({ role }) => roles.includes(role)).length;
  return {
    id: exercise.id,
    problems: [...idle, ...rewrites, ...departures.values(), ...(mutation?.problems ?? [])],
    notes: [
      ...notesOn(exercise, having('starter'), starters),
      ...(mistakePasses || mutation?.problems.length ? noteOnNulls(exercise) : []),
    ],
    answers: { right: having('solution', 'correct'), wrong: having('wrong') },
    starters,
    ...(mutation && { mutants: mutation.counts }),
  };
}

async function inEverySink<T>(exercise: Exercise, find: (part: Exercise) => Promise<T[]>): Promise<T[]> {
  const found: T[] = [];
  for (const part of sinkExercises(exercise)) found.push(...(await find(part)));
  return found;
}

function grade(
  exercise: Exercise,
  answer: Answer,
  seed: number,
  options: CheckOptions,
  aims: readonly Aim[],
): Promise<ExerciseReport> {
  const right = answer.expectation.status === 'passed';
  return gradeExercise(exercise, answer.submission, {
    seed,
    engine: options.engine,
    // A wrong answer must get its diagnosis from what a student is shown.
    reveal: right,
    ...(right && { onTrial: aims }),
    paths: { exercise: exercise.folder, submission: answer.path, rubrics: options.rubrics },
  });
}

function problemWith({ path, expectation }: Answer, report: ExerciseReport, seed: number): Problem | undefined {
  const how = departure(expectation, report);
  if (!how) return undefined;
  const kind = report.status === 'ungraded' ? 'ungraded' : 'unsound';
  return { kind, message: `${path}: With seed ${seed} it ${how}`, findings: surprises(expectation, report) };
}
