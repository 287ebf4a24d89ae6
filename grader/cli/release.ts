import { type ReleaseTarget, release } from '../authoring/release/release.ts';
import { count } from '../checks/show.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { inert } from '../report/printable.ts';
import { EXIT } from './exit-status.ts';
import { findScope, type ScopeFlags } from './scope.ts';

export interface ReleaseFlags extends ScopeFlags {
  readonly exercises: string;
  readonly rubrics?: string;
  readonly for: ReleaseTarget;
}

const NEXT_STEPS: Readonly<Record<ReleaseTarget, string>> = {
  students: 'It holds no solution or hidden scenario. Push it, and make it the template of the assignment.',
  gradescope: 'Upload its autograder.zip to Gradescope. It holds the hidden scenarios, so keep it from students.',
  classroom50: 'Commit it as <classroom>/autograders/<assignment> in your classroom50 repository.',
  prairielearn:
    'Copy its two folders into your PrairieLearn course. They hold the hidden scenarios, so keep them from students.',
};

export async function releaseCommand(folder: string, flags: ReleaseFlags): Promise<number> {
  const exercises = findScope(findExercises([flags.exercises]), flags).folders.map((one) => loadExercise(one, flags));
  const kept = await release(folder, exercises, flags.for);
  const lines = [
    `Released ${count(exercises.length, 'exercise')} to ${folder}.`,
    ...kept.map((path) => `Kept ${path}, which somebody has edited.`),
    NEXT_STEPS[flags.for],
  ];
  process.stdout.write(inert(`${lines.join('\n')}\n`));
  return EXIT.passed;
}
