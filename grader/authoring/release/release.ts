import { realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { Exercise } from '../../course/exercise.ts';
import { isFolder } from '../../course/files.ts';
import { UsageError } from '../../model/errors.ts';
import { classroom50Bundle, gradescopeBundle, prairieLearnBundle } from './bundles.ts';
import { refuseRightAnswers } from './course-files.ts';
import { studentRepository } from './student-repository.ts';
import { writeRelease } from './write.ts';

const TARGETS = {
  students: studentRepository,
  gradescope: gradescopeBundle,
  classroom50: classroom50Bundle,
  prairielearn: prairieLearnBundle,
};

export type ReleaseTarget = keyof typeof TARGETS;

/** Nothing is written unless every exercise can be released. Returns the edited files that were left as they are. */
export async function release(
  folder: string,
  exercises: readonly Exercise[],
  target: ReleaseTarget,
): Promise<string[]> {
  const sources = exercises.flatMap((exercise) => [exercise.folder, exercise.rubricFolder]).filter(isFolder);
  if (isFolder(join(folder, 'rubrics')) || sources.some((source) => holds(folder, source) || holds(source, folder))) {
    throw new UsageError(
      `${folder} holds a course or its rubrics, which students must not get. Release into a folder of its own.`,
    );
  }
  for (const exercise of exercises) await refuseRightAnswers(exercise);
  return writeRelease(folder, await TARGETS[target](exercises));
}

function holds(outer: string, inner: string): boolean {
  const real = (path: string): string => (isFolder(path) ? realpathSync(path) : resolve(path));
  const path = relative(real(outer), real(inner));
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}
