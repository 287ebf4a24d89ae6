// A class by the whole course: with verdicts shared, again after a few hand in anew, and with nothing shared.
import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { courseExercises, loadExercise } from '../../course/load.ts';
import type { ClassRun } from '../checkout.ts';
import { writeClass } from '../students.ts';
import { amount, type Figure, memory, type Settings, tenfold, timed } from '../table.ts';

const GOAL_SECONDS = 300;
const GOAL_AGAIN_SECONDS = 10;
const GOAL_MEGABYTES = 1000;
const RESUBMITTERS = 10;

export async function wholeClass({ quick, scratch, ours, unshared }: Settings): Promise<Figure[]> {
  const exercises = courseExercises()
    .slice(0, quick ? 2 : undefined)
    .map((folder) => loadExercise(folder));
  const grade = (folder: string, ...flags: string[]): Promise<ClassRun> =>
    ours.gradeClass(folder, [...flags, '--only', ...exercises.map(({ id }) => id)]);
  const classOf = (size: number): string => {
    const folder = join(scratch, `class-of-${size}`);
    writeClass(folder, exercises, size);
    return folder;
  };
  const [students, apart] = quick ? [20, 20] : [1000, unshared];
  const goal = (seconds: number, size: number): number | undefined => (size === 1000 ? seconds : undefined);

  const small = await grade(classOf(Math.ceil(apart / 10)), '--no-cache');
  const alone = await grade(classOf(apart), '--no-cache');
  const folder = classOf(students);
  const shared = await grade(folder);
  if (apart === students && shared.report !== alone.report) throw new Error('Sharing verdicts changed the report.');

  for (const student of readdirSync(folder).slice(0, RESUBMITTERS)) {
    for (const file of readdirSync(join(folder, student))) appendFileSync(join(folder, student, file), '\n');
  }
  const again = await grade(folder);
  const course = `by ${exercises.length} exercises`;
  return [
    timed(`${amount(students)} students ${course}, sharing verdicts`, shared.seconds, goal(GOAL_SECONDS, students)),
    memory(shared.megabytes, GOAL_MEGABYTES),
    timed(`  again, after ${RESUBMITTERS} hand in anew`, again.seconds, goal(GOAL_AGAIN_SECONDS, students)),
    timed(`${amount(apart)} students ${course}, sharing none`, alone.seconds, goal(GOAL_SECONDS, apart)),
    memory(alone.megabytes, GOAL_MEGABYTES),
    ...tenfold(`${amount(Math.ceil(apart / 10))} to ${amount(apart)} students`, small, alone),
  ];
}
