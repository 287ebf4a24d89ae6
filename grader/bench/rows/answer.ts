// What one answer costs in a warm process that has DuckDB's answers already, as in a class.
import { solutionOf } from '../../authoring/answers.ts';
import type { Exercise, Language, Submission } from '../../course/exercise.ts';
import { courseExercises, loadExercise } from '../../course/load.ts';
import { planOnFlink } from '../../flink/flink-job.ts';
import { askJvm } from '../../flink/jvm.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import { DEFAULT_SEED } from '../../grading/report.ts';
import { scenariosOf } from '../../scenarios/scenarios.ts';
import { mean, secondsOf } from '../measure.ts';
import { answersTo } from '../students.ts';
import { duration, type Figure, race, type Settings } from '../table.ts';

/** In seconds. `state` is absent where the spec has no such check, and `shrinking` where nothing was shrunk. */
interface Cost {
  readonly language: Language;
  readonly twoChecks: number;
  readonly state?: number;
  readonly shrinking?: number;
}

const SOLUTION_RUNS = 20;

export async function answer({ quick, hasFlink }: Settings): Promise<Figure[]> {
  const course = courseExercises().map((folder) => loadExercise(folder));
  const costs: Cost[] = [];
  for (const exercise of course) costs.push(...(await costsIn(exercise, quick ? 10 : 30)));
  const average = (work: string, language: Language, part: Exclude<keyof Cost, 'language'>): Figure => {
    const seconds = costs.flatMap((cost) => (cost.language === language ? (cost[part] ?? []) : []));
    return { work, ours: duration(mean(seconds)) };
  };

  const raced = course.filter(runsOnFlink).slice(0, quick ? 2 : undefined);
  const ours: number[] = [];
  for (const exercise of raced) ours.push(await solutionHere(exercise));
  const flink = hasFlink ? await solutionsOnFlink(raced) : undefined;
  return [
    race(`Two checks of an SQL answer: ${raced.length} solutions`, mean(ours), flink && mean(flink), 200),
    average("  the class's SQL answers", 'sql', 'twoChecks'),
    average("  the class's operators, with restarts", 'ts', 'twoChecks'),
    average('The state check: SQL', 'sql', 'state'),
    average('  an operator', 'ts', 'state'),
    average('Shrinking a failure: SQL', 'sql', 'shrinking'),
    average('  an operator', 'ts', 'shrinking'),
  ];
}

/** Each part's cost is what it adds to a grade without it. */
async function costsIn(exercise: Exercise, students: number): Promise<Cost[]> {
  const stateless = withoutStateCheck(exercise);
  const { submission: solution } = solutionOf(exercise);
  for (const each of [exercise, stateless]) await gradeExercise(each, solution);

  const costs: Cost[] = [];
  for (const submission of answersTo(exercise, students)) {
    const whole = await gradeExercise(stateless, submission, { shrink: false });
    const twoChecks = await unshrunk(stateless, submission);
    const checked = exercise.spec.state && whole.status !== 'invalid';
    const state = checked ? (await unshrunk(exercise, submission)) - twoChecks : undefined;
    const shrinks = JSON.stringify(whole).includes('"scenario":"generated-');
    const shrinking = shrinks ? (await secondsOf(() => gradeExercise(stateless, submission))) - twoChecks : undefined;
    costs.push({ language: submission.language, twoChecks, state, shrinking });
  }
  return costs;
}

async function solutionHere(exercise: Exercise): Promise<number> {
  const [stateless, { submission }] = [withoutStateCheck(exercise), solutionOf(exercise)];
  const { status } = await gradeExercise(stateless, submission);
  if (status !== 'passed') throw new Error(`The solution of ${exercise.id} is ${status}.`);
  const seconds: number[] = [];
  for (let run = 0; run < SOLUTION_RUNS; run++) seconds.push(await unshrunk(stateless, submission));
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

function unshrunk(exercise: Exercise, submission: Submission): Promise<number> {
  return secondsOf(() => gradeExercise(exercise, submission, { shrink: false }));
}
