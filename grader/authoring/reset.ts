import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../course/decode.ts';
import { isFile, namesIn, readWhole } from '../course/files.ts';
import { isAnswerName } from '../course/find-submission.ts';
import { exerciseIdOf, isExercise, specFileOf } from '../course/load.ts';
import { repositoryAround, STARTERS_FOLDER } from '../course/released.ts';
import { isStarterName } from '../course/starters.ts';
import { UsageError } from '../model/errors.ts';
import { type Files, filesAt, holds, only } from './release/files.ts';
import { PACKAGE_ROOT } from './release/grader-files.ts';
import { replaceAll } from './release/replace-all.ts';

export interface Reset {
  readonly restored: readonly string[];
  /** The new name of each answer that was put aside. */
  readonly kept: ReadonlyMap<string, string>;
}

/** Brings back an exercise's starters. Every other answer is put aside, or it would be graded in their place. */
export function resetExercise(folder: string): Reset {
  const starters = only(handedOut(folder), isStarterName);
  if (Object.keys(starters).length === 0) {
    throw new UsageError(
      `There is no copy of the starter of ${exerciseIdOf(folder)} to bring back, so nothing was changed.`,
    );
  }
  const isUntouched = (name: string): boolean =>
    name in starters &&
    isFile(join(folder, name)) &&
    decodeText(readWhole(join(folder, name))) === decodeText(starters[name] ?? '');
  const answers = namesIn(folder).filter(
    (name) =>
      (name in starters || isAnswerName(name, exerciseIdOf(folder))) &&
      isFile(join(folder, name)) &&
      !isUntouched(name),
  );
  const kept = new Map(answers.map((name) => [name, freeName(folder, name)]));
  const copies = Object.fromEntries([...kept].map(([name, copy]) => [copy, readWhole(join(folder, name))]));
  const restored = only(starters, (name) => !isUntouched(name));
  replaceAll(folder, { ...copies, ...restored }, answers);
  return { restored: Object.keys(restored), kept };
}

/** From the release; outside one, from the package if the exercise is ours, and else from git's last commit. */
function handedOut(folder: string): Files {
  const id = exerciseIdOf(folder);
  const repository = repositoryAround(folder);
  if (repository !== undefined) return filesAt(join(repository, STARTERS_FOLDER, id), '');
  const git = (...words: string[]): Buffer => spawnSync('git', words, { cwd: folder }).stdout ?? Buffer.alloc(0);
  const committed = git('ls-tree', '--name-only', 'HEAD').toString().split('\n').filter(isStarterName);
  const ours = join(PACKAGE_ROOT, 'exercises', id);
  const specOf = (exercise: string): string => decodeText(readWhole(specFileOf(exercise)));
  if (isExercise(ours) && !holds(ours, folder) && specOf(ours) === specOf(folder)) return filesAt(ours, '');
  return Object.fromEntries(committed.map((name) => [name, git('show', `HEAD:./${name}`)]));
}

/** It ends in neither .sql nor .ts, so that nobody takes it for the answer. */
function freeName(folder: string, name: string): string {
  for (let number = 1; ; number++) {
    const copy = `${name}.old${number > 1 ? `-${number}` : ''}`;
    if (!existsSync(join(folder, copy))) return copy;
  }
}
