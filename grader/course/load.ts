import { basename, dirname, join, relative, resolve } from 'node:path';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';
import { allOf } from '../model/words.ts';
import { csvFilesOf } from './csv-scenario.ts';
import { sha256 } from './decode.ts';
import type { Exercise, ReplaySpec, Scenario } from './exercise.ts';
import { isFile, isFolder, namesIn, readUpTo, readWhole } from './files.ts';
import { MAX_JSON_BYTES } from './limits.ts';
import { readRubric } from './read-rubric.ts';
import { readReplaySpec, readSpec } from './read-spec.ts';

export interface LoadOptions {
  /** The folder that holds each exercise's rubric. The default is `rubrics`, beside the exercises' folder. */
  readonly rubrics?: string | undefined;
}

export function loadExercise(folder: string, { rubrics }: LoadOptions = {}): Exercise {
  const id = exerciseIdOf(folder);
  const specFile = specFileOf(folder);
  const spec = readSpec(readUpTo(specFile, MAX_JSON_BYTES), specFile);
  if (rubrics !== undefined && !isFolder(rubrics)) {
    throw new UsageError(
      `There is no folder ${rubrics}. Give --rubrics the folder that holds ${join(id, 'rubric.yaml')}.`,
    );
  }
  const namesOwnRubric = rubrics !== undefined && basename(resolve(rubrics)) === id && findYaml(rubrics, 'rubric');
  const rubricFolder = namesOwnRubric ? rubrics : join(rubrics ?? join(folder, '..', '..', 'rubrics'), id);
  const rubricFile = findRubric(folder, rubricFolder);
  if (!rubricFile && othersHaveRubrics(folder, dirname(rubricFolder))) {
    const wanted = join(rubricFolder, 'rubric.yaml');
    throw new UsageError(
      `${id} has no rubric, though other exercises have. Add ${wanted}, with the points of its checks.`,
    );
  }
  const rubric = rubricFile && readRubric(readUpTo(rubricFile, MAX_JSON_BYTES), spec, rubricFile);
  const withRubric = rubric && { rubric: withRowsInDigest(rubric, rubric.hidden, rubricFile) };
  return { id, folder, rubricFolder, spec: withRowsInDigest(spec, spec.scenarios, specFile), ...withRubric };
}

/** Rows in a CSV file are part of the spec or rubric that names it, and a regrade must see that they have changed. */
function withRowsInDigest<T extends { readonly sha256: string }>(
  read: T,
  scenarios: readonly Scenario[],
  file: string,
): T {
  const digests = csvFilesOf(scenarios).map((path) => sha256(readWhole(join(dirname(file), path))));
  return digests.length === 0 ? read : { ...read, sha256: sha256([read.sha256, ...digests].join()) };
}

export function exerciseIdOf(folder: string): string {
  return basename(resolve(folder));
}

export function loadReplaySpec(folder: string): ReplaySpec {
  const file = specFileOf(folder);
  return readReplaySpec(readUpTo(file, MAX_JSON_BYTES), file);
}

export function specFileOf(folder: string): string {
  const file = findYaml(folder, 'spec');
  if (!file) throw new UsageError(`${folder} is not an exercise: it has no spec.yaml.`);
  return file;
}

/** Where the rubric is, or would be. */
export function rubricFileOf({ folder, rubricFolder }: Exercise): string {
  return findRubric(folder, rubricFolder) ?? join(rubricFolder, 'rubric.yaml');
}

/** A rubric that was lost or misnamed must not pass for the choice to weigh the checks alike. */
function othersHaveRubrics(folder: string, rubrics: string): boolean {
  const exercises = join(folder, '..');
  const neighbours = basename(resolve(exercises)) === 'exercises' ? exercisesIn(exercises) : [];
  const places = [...namesIn(rubrics).map((name) => join(rubrics, name)), ...neighbours];
  return places.some((place) => findYaml(place, 'rubric') !== undefined);
}

/** A released course has no rubrics folder: its points and hints stand beside the spec. */
function findRubric(folder: string, rubricFolder: string): string | undefined {
  return findYaml(rubricFolder, 'rubric') ?? findYaml(folder, 'rubric');
}

/**
 * The exercise folders that a command's arguments name: a folder, a file in it, a folder of exercises, or an id or its
 * number. With no argument, it is the exercise that the working directory is in, or else the whole course.
 */
export function findExercises(names: readonly string[]): string[] {
  const folders = names.length > 0 ? names.flatMap(foldersNamed) : nearby();
  const byId = new Map<string, string>();
  for (const folder of folders) {
    const id = exerciseIdOf(folder);
    const other = byId.get(id) ?? folder;
    if (resolve(other) !== resolve(folder)) throw new UsageError(`${other} and ${folder} have one id. Name only one.`);
    byId.set(id, other);
  }
  return [...byId.values()];
}

/** Every exercise of the course that the working directory is in. */
export function courseExercises(): string[] {
  for (let folder = resolve(); ; folder = dirname(folder)) {
    const found = exercisesIn(relative('.', join(folder, 'exercises')) || '.');
    if (found.length > 0) return found;
    if (dirname(folder) === folder) return isExercise('.') ? ['.'] : exercisesIn('.');
  }
}

function nearby(): string[] {
  const folders = isExercise('.') ? ['.'] : courseExercises();
  if (folders.length > 0) return folders;
  throw new UsageError('There is no exercise here. Name its folder, as in `grade exercises/01-group-count`.');
}

function foldersNamed(name: string): string[] {
  if (isExercise(name)) return [name];
  if (isFile(name) && isExercise(dirname(name)) && findYaml(dirname(name), 'spec') === join(name))
    return [dirname(name)];
  if (isFile(name))
    throw new UsageError(`${name} is a file. Name the exercise's folder, and the file with --submission.`);
  const inside = [...exercisesIn(name), ...exercisesIn(join(name, 'exercises'))];
  if (inside.length > 0) return inside;
  if (isFolder(name))
    throw new UsageError(`${name} is not an exercise: it has no spec.yaml, nor folders that have one.`);

  const course = courseExercises();
  if (join(name, '.') === 'exercises' && course.length > 0) return course;
  const ids = course.map(exerciseIdOf);
  const id = /^(?:exercises[\\/])?([^\\/]+)[\\/]?$/.exec(name)?.[1];
  const named = course.filter((_, index) => ids[index] === id);
  const numbered = course.filter((_, index) => /^\d+$/.test(name) && Number.parseInt(ids[index] ?? '', 10) === +name);
  const matches = named.length > 0 ? named : numbered;
  if (matches.length === 1) return matches;
  const fix = ids.length > 0 ? suggest(basename(name), ids) : 'Name a folder that holds a spec.yaml.';
  throw new UsageError(`There is no exercise ${name}. ${fix}`);
}

export function exercisesIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => join(folder, name))
    .filter(isExercise);
}

export function isExercise(folder: string): boolean {
  return findYaml(folder, 'spec') !== undefined;
}

/** `<stem>.yaml`, or failing that the same name as an editor or a browser may have saved it. */
export function findYaml(folder: string, stem: 'spec' | 'rubric' | 'course'): string | undefined {
  const exact = join(folder, `${stem}.yaml`);
  if (isFile(exact)) return exact;
  const pattern = new RegExp(`^${stem}\\.(ya?ml|json)(\\.txt)?$`, 'i');
  let names: string[];
  try {
    names = namesIn(folder).filter((name) => pattern.test(name));
  } catch (error) {
    // A rubric that cannot be read must not pass for none. A folder that cannot be read is no exercise.
    if (stem === 'rubric') throw error;
    return undefined;
  }
  if (names.length > 1) throw new UsageError(`${folder} holds both ${allOf(names)}. Keep one.`);
  return names[0] && join(folder, names[0]);
}
