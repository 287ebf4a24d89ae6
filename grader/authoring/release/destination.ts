// Keeps a release from a folder where it would bring hidden scenarios and students together.
import { dirname, join } from 'node:path';
import type { Exercise } from '../../course/exercise.ts';
import { isFile, isFolder } from '../../course/files.ts';
import { UsageError } from '../../model/errors.ts';
import { holds, pathsIn, realPlace } from './files.ts';
import { MANIFEST } from './manifest.ts';

export type ReleaseTarget = 'students' | 'gradescope' | 'classroom50' | 'prairielearn';

/** `mark` is a file that only this target's release has. */
const KINDS: Readonly<Record<ReleaseTarget, { name: string; mark: string; secret: boolean }>> = {
  students: { name: "the students' repository", mark: '.rowkind/bin/grade.js', secret: false },
  gradescope: { name: 'a Gradescope bundle', mark: 'autograder.zip', secret: true },
  classroom50: { name: 'a Classroom 50 bundle', mark: 'autograder.py', secret: false },
  prairielearn: { name: 'a PrairieLearn bundle', mark: 'serverFilesCourse/rowkind/run.sh', secret: true },
};

export function checkDestination(folder: string, exercises: readonly Exercise[], target: ReleaseTarget): void {
  const sources = exercises.flatMap((exercise) => [exercise.folder, exercise.rubricFolder]).filter(isFolder);
  if (isFolder(join(folder, 'rubrics')) || sources.some((source) => holds(folder, source) || holds(source, folder))) {
    throw new UsageError(
      `${folder} holds a course or its rubrics, which students must not get. Release into a folder of its own.`,
    );
  }
  const own = KINDS[target];
  const paths = own.secret ? [] : pathsIn(folder);
  for (const other of Object.values(KINDS).filter((kind) => kind !== own)) {
    if (isFile(join(folder, other.mark))) {
      const fix = 'A folder serves one target: release into another';
      throw new UsageError(`${folder} holds ${other.name} (${other.mark}). ${fix}, or remove that one.`);
    }
    const inside = other.secret && paths.find((path) => path.endsWith(`/${other.mark}`));
    if (inside) {
      throw new UsageError(`${join(folder, inside)} is ${other.name}, which has hidden scenarios. Move it out first.`);
    }
    const around = own.secret && !other.secret && foldersAround(folder).find((outer) => isRelease(outer, other.mark));
    if (around) {
      throw new UsageError(`${folder} is inside ${other.name}, ${around}, which students can read. Release elsewhere.`);
    }
  }
}

function isRelease(folder: string, mark: string): boolean {
  return isFile(join(folder, MANIFEST)) && isFile(join(folder, mark));
}

function foldersAround(folder: string): string[] {
  const outer = dirname(realPlace(folder));
  return dirname(outer) === outer ? [outer] : [outer, ...foldersAround(outer)];
}
