// What a right SQL answer costs in a warm process that has DuckDB's answers already, beside a warm Flink.
import { solutionOf } from '../../authoring/answers.ts';
import type { Exercise } from '../../course/exercise.ts';
import { courseExercises, loadExercise } from '../../course/load.ts';
import { planOnFlink } from '../../flink/flink-job.ts';
import { askJvm } from '../../flink/jvm.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import { DEFAULT_SEED } from '../../grading/report.ts';
import { scenariosOf } from '../../scenarios/scenarios.ts';
import { mean, secondsOf } from '../measure.ts';
import { type Figure, race, type Settings } from '../table.ts';

const SOLUTION_RUNS = 20;
const RACED = 12;

export async function answer({ quick, hasFlink }: Settings): Promise<Figure[]> {
  const course = courseExercises().map((folder) => loadExercise(folder));
  const raced = course.filter(runsOnFlink).slice(0, quick ? 2 : RACED);
  const ours: number[] = [];
  for (const exercise of raced) ours.push(await solutionHere(exercise));
  const flink = hasFlink ? await solutionsOnFlink(raced) : undefined;
  const work = `Two checks of an SQL answer, warm: ${raced.length} solutions`;
  return [race(work, mean(ours), 'flink', flink && mean(flink), 200)];
}

async function solutionHere(exercise: Exercise): Promise<number> {
  const [stateless, { submission }] = [withoutStateCheck(exercise), solutionOf(exercise)];
  const { status } = await gradeExercise(stateless, submission);
  if (status !== 'passed') throw new Error(`The solution of ${exercise.id} is ${status}.`);
  const seconds: number[] = [];
  for (let run = 0; run < SOLUTION_RUNS; run++)
    seconds.push(await secondsOf(() => gradeExercise(stateless, submission)));
  return mean(seconds);
}

/** Flink plans each solution once and replays its scenarios. It is not charged for any check. */
async function solutionsOnFlink(exercises: readonly Exercise[]): Promise<number[]> {
  const replay = async (exercise: Exercise, count?: number): Promise<void> => {
    const { text, file } = solutionOf(exercise).submission;
    const job = await planOnFlink({ text, file, tables: exercise.spec.tables }, askJvm);
    for (const { events } of (await scenariosOf(exercise, DEFAULT_SEED)).slice(0, count)) await job.replay(events);
  };
  for (const exercise of exercises) await replay(exercise, 1);
  const seconds: number[] = [];
  for (const exercise of exercises) seconds.push(await secondsOf(() => replay(exercise)));
  return seconds;
}

/** Flink has no virtual clock. */
function runsOnFlink({ spec }: Exercise): boolean {
  return spec.accepts.includes('sql') && spec.state?.clock !== 'running';
}

function withoutStateCheck(exercise: Exercise): Exercise {
  return { ...exercise, spec: { ...exercise.spec, state: undefined } };
}
