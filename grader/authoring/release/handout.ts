// Decides which files of an exercise's folder students get: its README and what that links to, its spec with its CSV files, and its starters.
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { csvFilesOf } from '../../course/csv-scenario.ts';
import { decodeText } from '../../course/decode.ts';
import type { Exercise, Submission } from '../../course/exercise.ts';
import { readWhole } from '../../course/files.ts';
import { rubricFileOf, specFileOf } from '../../course/load.ts';
import { codeOf, isStarterName, rightAnswersOf } from '../../course/starters.ts';
import { languageOf, submissionFrom } from '../../course/submission.ts';
import { withoutComments } from '../../course/tidy.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import { UsageError } from '../../model/errors.ts';
import { type Files, holds, pathsIn } from './files.ts';
import { isPage, linksIn } from './links.ts';

export interface Handout {
  readonly exercise: Exercise;
  /** By their paths in the exercise's folder. */
  readonly files: Files;
  /** The paths of the folder's other files. */
  readonly behind: readonly string[];
}

/** What belongs in rubrics/, and an editor's backup of anything. Not even a link takes these along. */
const PRIVATE = /(^|\/)(solution|rubric|correct\/|wrong\/)|(~|#|\.bak|\.orig)$/i;

/** A shorter name of a hidden scenario, such as "ties", stands in many an innocent file. */
const TELLING_LENGTH = 12;

/** Throws a `UsageError` where a file that would go out gives an answer away. */
export async function handoutOf(exercise: Exercise): Promise<Handout> {
  const { folder } = exercise;
  const present = pathsIn(folder);
  const readmes = present.filter((path) => /^readme(\.(md|markdown))?(\.txt)?$/i.test(path));
  const named = [
    ...readmes,
    basename(specFileOf(folder)),
    ...csvFilesOf(exercise.spec.scenarios),
    ...present.filter(isStarterName),
  ];
  // Where the rubric stands beside the spec, so do its rows.
  const hidden = csvFilesOf(exercise.rubric?.hidden ?? []).map((path) => join(dirname(rubricFileOf(exercise)), path));
  const open = present.filter((path) => !hidden.includes(join(folder, path)));
  const linked = linkedFrom(readmes, folder, open).filter((path) => !named.includes(path));
  const files = Object.fromEntries([...named, ...linked].map((path) => [path, readWhole(join(folder, path))]));

  for (const [path, content] of Object.entries(files)) {
    if (languageOf(path) && (await isRight(exercise, submissionFrom(path, content)))) {
      throw new UsageError(`${join(folder, path)} holds a right answer. Put the starter back, then release again.`);
    }
    const secret = linked.includes(path) && secretIn(decodeText(content), exercise);
    if (secret) throw new UsageError(`${join(folder, path)} holds ${secret}. Remove that, or the README's link to it.`);
  }
  const behind = present.filter((path) => !(path in files) && join(folder, path) !== rubricFileOf(exercise));
  return { exercise, files, behind };
}

/** Follows the links from page to page. A link to a folder means its files. */
function linkedFrom(readmes: readonly string[], folder: string, present: readonly string[]): string[] {
  const allowed = present.filter((path) => !PRIVATE.test(path) && holds(folder, realpathSync(join(folder, path))));
  const reached = new Set(readmes);
  for (const page of reached) {
    if (!isPage(page) && !readmes.includes(page)) continue;
    for (const { path: target } of linksIn(page, decodeText(readWhole(join(folder, page))))) {
      // macOS may store an accent apart from its letter.
      const isTarget = (path: string): boolean => `${path}/`.normalize().startsWith(`${target}/`.normalize());
      for (const path of allowed.filter(isTarget)) reached.add(path);
    }
  }
  return [...reached];
}

/** An author who tries an exercise may leave an answer in it, and seldom in the very words of the rubric's. */
async function isRight(exercise: Exercise, submission: Submission): Promise<boolean> {
  if (rightAnswersOf(exercise).some((right) => codeOf(right) === codeOf(submission))) return true;
  return (await gradeExercise(exercise, submission, { stopAtFirstFailure: true })).status === 'passed';
}

function secretIn(text: string, exercise: Exercise): string | undefined {
  const squeezed = (words: string): string => words.replace(/[\s;]+/g, '').toLowerCase();
  const has = (secret: string): boolean => secret.length >= TELLING_LENGTH && squeezed(text).includes(squeezed(secret));
  if (exercise.rubric?.hidden.some(({ name }) => has(name))) return 'the name of a hidden scenario';
  const isThere = ({ text: code, language }: Submission): boolean => has(code) || has(withoutComments(code, language));
  return rightAnswersOf(exercise).some(isThere) ? 'a right answer' : undefined;
}
