import type { ReleaseTarget } from '../authoring/release/destination.ts';
import { release } from '../authoring/release/release.ts';
import { count } from '../checks/show.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { STARTER_RECORD } from '../course/starters.ts';
import { inert } from '../report/printable.ts';
import { EXIT } from './exit-status.ts';
import { print } from './output.ts';
import { findScope, type ScopeFlags } from './scope.ts';

export interface ReleaseFlags extends ScopeFlags {
  readonly exercises: string;
  readonly rubrics?: string;
  readonly for: ReleaseTarget;
}

const NEXT_STEPS: Readonly<Record<ReleaseTarget, string>> = {
  students: 'Commit and push it. Students start from a copy, and take a later release with `npx grade update`.',
  gradescope: 'Upload its autograder.zip to Gradescope. It holds the hidden scenarios, so keep it from students.',
  classroom50: 'Commit it as <classroom>/autograders/<assignment> in your classroom50 repository.',
  prairielearn:
    'Copy its two folders into your PrairieLearn course. They hold the hidden scenarios, so keep them from students.',
};

export async function releaseCommand(folder: string, flags: ReleaseFlags): Promise<number> {
  const { course, assignment, folders } = findScope(findExercises([flags.exercises]), flags);
  const exercises = folders.map((one) => loadExercise(one, flags));
  const released = await release(folder, exercises, {
    target: flags.for,
    course,
    assignment: assignment !== undefined,
  });
  const { behind, kept, removed, recorded, warnings, seed } = released;
  const lines = [
    `Released ${count(exercises.length, 'exercise')} to ${folder}.`,
    ...behind.map((path) => `Left ${path} behind: it is no README, spec or starter, and no link hands it out.`),
    ...kept.map(({ path }) => `Kept ${path}, which somebody has edited.`),
    ...removed.map((path) => `Removed ${path}, which is no longer a part of the release.`),
    ...(recorded.length > 0
      ? [`Noted the starters in ${count(recorded.length, `${STARTER_RECORD} file`)} in your course. Commit them.`]
      : []),
    ...warnings,
    ...(seed === undefined ? [] : [`It also grades on seed ${seed}, which students lack.`]),
    NEXT_STEPS[flags.for],
  ];
  print(inert(`${lines.join('\n')}\n`));
  return EXIT.passed;
}
