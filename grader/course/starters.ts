import { join } from 'node:path';
import { decodeText, sha256 } from './decode.ts';
import type { Exercise, Submission } from './exercise.ts';
import { isFile, namesIn, readWhole } from './files.ts';
import { languageOf, readSubmission } from './submission.ts';
import { withoutComments } from './tidy.ts';

/** In an exercise's folder. It holds digests of every starter that was released, since the starter itself may change. */
export const STARTER_RECORD = '.released-starters';

const RECORD_HEADER =
  '# Written by `grade release`. An answer with one of these digests is a starter. Commit this file.';

/** Whether a file of this name in an exercise's folder is handed out as a starter. */
export function isStarterName(name: string): boolean {
  return /^(submission|operator|starter)\.\w+(\.txt)?$/i.test(name) && languageOf(name) !== undefined;
}

/** What two copies of one file share, however an editor laid them out. */
export function essenceOf({ text }: Submission): string {
  return sha256(text.replace(/\s+/g, ' ').trim());
}

/** What two answers share if they differ only in comments, layout and semicolons. A SQL hint is code. */
export function codeOf({ text, language }: Submission): string {
  const tokens = withoutComments(text, language).match(/'[^'\n]*'|"[^"\n]*"|`[^`]*`|\w+|[^\s;]/g) ?? [];
  const hints = text.match(/(?<=\/\*)\+[^*]*/g) ?? [];
  return sha256(JSON.stringify([tokens, hints]));
}

/** An exercise's solution and its other right answers. */
export function rightAnswersOf({ rubricFolder }: Exercise): Submission[] {
  return [...answersIn(rubricFolder), ...answersIn(join(rubricFolder, 'correct'))];
}

/**
 * The essences of the code that an instructor's exercise hands out, or ever did. A solution that was left in its folder
 * is no starter.
 */
export function startersOf(exercise: Exercise): Set<string> {
  const right = new Set(rightAnswersOf(exercise).map(essenceOf));
  const all = [...answersIn(exercise.folder).map(essenceOf), ...recordOf(exercise)];
  return new Set(all.filter((essence) => !right.has(essence)));
}

/** Goes by the record alone: in a student's copy, the exercise's folder holds their own work. */
export function isReleasedStarter(exercise: Exercise, submission: Submission): boolean {
  const record = recordOf(exercise);
  if (record.length === 0) return false;
  const code = codeOf(submission);
  return record.includes(code) && !rightAnswersOf(exercise).some((right) => codeOf(right) === code);
}

/** The text of the exercise's record, once these starters are in it. */
export function recordWith(exercise: Exercise, starters: readonly Submission[]): string {
  const added = starters.filter(({ problem }) => !problem).flatMap((one) => [essenceOf(one), codeOf(one)]);
  return [RECORD_HEADER, ...new Set([...recordOf(exercise), ...added]), ''].join('\n');
}

function recordOf({ folder }: Exercise): string[] {
  const file = join(folder, STARTER_RECORD);
  return isFile(file) ? (decodeText(readWhole(file)).match(/\b[\da-f]{64}\b/g) ?? []) : [];
}

function answersIn(folder: string): Submission[] {
  return namesIn(folder)
    .map((name) => join(folder, name))
    .filter((file) => languageOf(file) && isFile(file))
    .map(readSubmission);
}
