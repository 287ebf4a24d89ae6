import { basename } from 'node:path';
import { exerciseIdOf } from '../course/load.ts';
import { exerciseNamed } from '../gradebook/names.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';

/** Those of a course's folders that `only` names by id, number or path. With no names, all of them. */
export function selectExercises(folders: readonly string[], only: readonly string[] = []): string[] {
  const ids = folders.map(exerciseIdOf);
  const names = only.flatMap((list) => list.split(',')).filter(Boolean);
  const wanted = names.map((path) => {
    const name = basename(path);
    const id = exerciseNamed(name, ids);
    if (id === undefined) throw new UsageError(`There is no exercise ${name}. ${suggest(name, ids)}`);
    return id;
  });
  return folders.filter((folder) => wanted.length === 0 || wanted.includes(exerciseIdOf(folder)));
}
