import { dirname } from 'node:path';
import { isFile } from '../course/files.ts';
import { findExercises, isExercise } from '../course/load.ts';
import { commandIn } from '../course/released.ts';
import { languageOf } from '../course/submission.ts';
import { UsageError } from '../model/errors.ts';

/** What a command's arguments point at. An answer in an exercise's folder names both itself and the exercise. */
export function findTarget(names: readonly string[], submission?: string): { folders: string[]; submission?: string } {
  const [name, ...others] = names;
  if (name === undefined && !isExercise('.')) {
    throw new UsageError(
      `Name an exercise, such as exercises/01-group-count, or run this in its folder. See ${commandIn('.')} --help.`,
    );
  }
  const isAnswer = name !== undefined && isFile(name) && languageOf(name) && isExercise(dirname(name));
  if (isAnswer && others.length === 0 && submission === undefined)
    return { folders: [dirname(name)], submission: name };
  return { folders: findExercises(names), submission };
}

export function findOneTarget(name: string | undefined, submission?: string): { folder: string; submission?: string } {
  const target = findTarget(name === undefined ? [] : [name], submission);
  const [folder, another] = target.folders;
  if (folder === undefined || another)
    throw new UsageError(`${name} holds several exercises. Name one, such as ${folder}.`);
  return { folder, submission: target.submission };
}
