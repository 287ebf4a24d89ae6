import { join } from 'node:path';
import type { Exercise, Submission } from './exercise.ts';
import { isFile, namesIn } from './files.ts';
import { languageOf, readSubmission } from './submission.ts';

/** What two copies of one answer share, however an editor laid them out. */
export function essenceOf({ text }: Submission): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The essences of an exercise's solution and its other right answers. */
export function rightAnswersOf({ rubricFolder }: Exercise): Set<string> {
  return new Set([...essencesIn(rubricFolder), ...essencesIn(join(rubricFolder, 'correct'))]);
}

/** The essences of the code that an exercise hands out. A solution that the instructor left there is no starter. */
export function startersOf(exercise: Exercise): Set<string> {
  const right = rightAnswersOf(exercise);
  return new Set(essencesIn(exercise.folder).filter((essence) => !right.has(essence)));
}

function essencesIn(folder: string): string[] {
  return namesIn(folder)
    .map((name) => join(folder, name))
    .filter((file) => languageOf(file) && isFile(file))
    .map((file) => essenceOf(readSubmission(file)));
}
