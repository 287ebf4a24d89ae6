import { basename, resolve } from 'node:path';
import { exercisesNamed } from '../course/class/names.ts';
import { UsageError } from '../model/errors.ts';
import { suggest } from '../model/suggest.ts';

/** Those of a course's folders that `only` names by id, number or path. With no names, all of them. */
export function selectExercises(folders: readonly string[], only: readonly string[] = []): string[] {
  const ids = folders.map((folder) => basename(resolve(folder)));
  const names = only.flatMap((list) => list.split(',')).filter(Boolean);
  const wanted = names.map((path) => {
    const name = basename(path);
    const [id, other] = ids.includes(name) ? [name] : exercisesNamed(name, ids);
    if (id === undefined || other) throw new UsageError(`There is no exercise ${name}. ${suggest(name, ids)}`);
    return id;
  });
  return folders.filter((_, index) => wanted.length === 0 || wanted.includes(ids[index] ?? ''));
}
