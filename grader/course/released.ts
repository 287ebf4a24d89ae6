// What the grader knows about a students' repository that `grade release` wrote.
import { dirname, join, resolve } from 'node:path';
import { isFile } from './files.ts';

/** Holds the students' copy of the grader. */
export const GRADER_FOLDER = '.rowkind';

/** Holds each exercise's starters as they were handed out, for `grade reset`. */
export const STARTERS_FOLDER: string = `${GRADER_FOLDER}/starters`;

/** How a student runs the grader, which is not on their PATH. */
export const STUDENT_COMMAND = 'npx grade';

/** The students' repository that a folder is in. */
export function repositoryAround(folder: string): string | undefined {
  for (let root = resolve(folder); ; root = dirname(root)) {
    if (isFile(join(root, GRADER_FOLDER, 'bin', 'grade.js'))) return root;
    if (dirname(root) === root) return undefined;
  }
}

/** How a command that we print must begin, to run as printed in this folder. */
export function commandIn(folder: string): string {
  return repositoryAround(folder) === undefined ? 'grade' : STUDENT_COMMAND;
}
