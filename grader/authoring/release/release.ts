import { randomInt } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import type { Course } from '../../course/course.ts';
import type { Exercise, Submission } from '../../course/exercise.ts';
import { isFile, readWhole } from '../../course/files.ts';
import { isStarterName, recordWith, STARTER_RECORD } from '../../course/starters.ts';
import { readSubmission, submissionFrom } from '../../course/submission.ts';
import { classroom50Bundle, gradescopeBundle, prairieLearnBundle, SEED_FILES } from './bundles.ts';
import { checkDestination, type ReleaseTarget } from './destination.ts';
import type { Files } from './files.ts';
import { type Handout, handoutOf } from './handout.ts';
import { digestAt, digestOf, type Manifest, readManifest } from './manifest.ts';
import { replaceAll } from './replace-all.ts';
import { studentRepository } from './student-repository.ts';
import { type Written, writeRelease } from './write.ts';

export interface ReleaseOptions {
  readonly target: ReleaseTarget;
  readonly course: Course;
  /** Set where the exercises are all of one assignment. */
  readonly assignment?: boolean;
}

export interface Released extends Written {
  /** The files of the exercises' folders that were not handed out. */
  readonly behind: readonly string[];
  /** The course's records of released starters that have changed. */
  readonly recorded: readonly string[];
  /** Why a record could not be written. */
  readonly warnings: readonly string[];
  /** The seed that a private bundle also grades on. */
  readonly seed?: number;
}

/** Nothing is written unless every exercise can be released. */
export async function release(
  folder: string,
  exercises: readonly Exercise[],
  { target, course, assignment = false }: ReleaseOptions,
): Promise<Released> {
  checkDestination(folder, exercises, target);
  const manifest = readManifest(folder);
  const handouts: Handout[] = [];
  for (const exercise of exercises) handouts.push(withRecord(await handoutOf(exercise), folder, manifest));

  const write = (files: Files, alone = false): Released => ({
    ...writeRelease(folder, files, { alone }),
    ...saveRecords(handouts),
    behind: handouts.flatMap(({ exercise, behind }) => behind.map((path) => join(exercise.folder, path))),
  });
  if (target === 'students') {
    const earlier = Object.keys(manifest).filter((path) => isFile(join(folder, path)));
    return write(studentRepository(handouts, course, earlier));
  }
  // This bundle grades every exercise that it holds.
  if (target === 'classroom50') return write(classroom50Bundle(handouts), assignment);
  const seed = secretSeed(join(folder, SEED_FILES[target]));
  const bundle = target === 'gradescope' ? await gradescopeBundle(handouts, seed) : prairieLearnBundle(handouts, seed);
  return { ...write(bundle), seed };
}

/** Adds the record of starters, with those that go out now and those that an earlier release left untouched. */
function withRecord(handout: Handout, folder: string, manifest: Manifest): Handout {
  const { exercise, files } = handout;
  const now = Object.entries(files).flatMap(([path, content]) =>
    isStarterName(path) ? submissionFrom(path, content) : [],
  );
  const earlier = Object.keys(manifest)
    .filter((path) => dirname(path) === `exercises/${exercise.id}` && isStarterName(basename(path)))
    .filter((path) => digestAt(folder, path) === manifest[path])
    .map((path): Submission => readSubmission(join(folder, path)));
  if (now.length + earlier.length === 0 && !isFile(join(exercise.folder, STARTER_RECORD))) return handout;
  return { ...handout, files: { ...files, [STARTER_RECORD]: recordWith(exercise, [...earlier, ...now]) } };
}

/** A course that cannot be written to can still be released: its present starters are known from its folders. */
function saveRecords(handouts: readonly Handout[]): Pick<Released, 'recorded' | 'warnings'> {
  const [recorded, warnings]: [string[], string[]] = [[], []];
  for (const { exercise, files } of handouts) {
    const [file, record] = [join(exercise.folder, STARTER_RECORD), files[STARTER_RECORD]];
    if (record === undefined || (isFile(file) && digestOf(readWhole(file)) === digestOf(record))) continue;
    try {
      replaceAll(exercise.folder, { [STARTER_RECORD]: record }, []);
      recorded.push(file);
    } catch (error) {
      warnings.push(`${(error as Error).message} If this starter changes, the old one may earn points.`);
    }
  }
  return { recorded, warnings };
}

/** Drawn once for a folder, so that a later release grades the same answer alike. */
function secretSeed(file: string): number {
  const stored = isFile(file) ? /^\d{1,15}$/.exec(readWhole(file).toString().trim()) : null;
  return stored ? Number(stored[0]) : randomInt(2 ** 20, 2 ** 31);
}
