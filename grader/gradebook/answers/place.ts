import { languageOf, stemOf } from '../../course/submission.ts';
import { type FileEntry, shownPath } from '../download/entry.ts';
import { type Owned, repositoryRoot } from '../download/layout.ts';
import { exercisesNamed } from '../names.ts';

export interface Unplaced {
  readonly file: string;
  readonly reason: string;
}

/** A file that may be the answer to an exercise. Of several, those of the lowest rank count. */
export interface Candidate {
  readonly id: string;
  readonly entry: FileEntry;
  /** As the student gave it, without what an LMS adds. */
  readonly name: string;
  readonly rank: number;
}

const RANK = { submission: 0, named: 1, inFolder: 2, onlyExercise: 3 };

/**
 * Decides which exercise each of one student's files is for. `ids` is the whole course, and `graded` the part being
 * graded: files for the rest are left out.
 */
export function placeFiles(
  files: readonly Owned[],
  ids: readonly string[],
  graded: readonly string[],
): { candidates: Candidate[]; unplaced: Unplaced[] } {
  const inRepository = files.some(({ path }) => repositoryRoot(path) !== undefined);
  const candidates: Candidate[] = [];
  const unplaced: Unplaced[] = [];
  for (const { entry, path } of files) {
    const name = path.at(-1) ?? '';
    const { named, rank } = locate(path, ids);
    const [id = inRepository || graded.length > 1 ? undefined : graded[0]] = named;
    const refuse = (reason: string): void => void unplaced.push({ file: shownPath(entry), reason });
    if (named.length > 0 && !named.some((other) => graded.includes(other))) continue;
    if (entry.type !== 'file') {
      if (entry.type === 'unreadable') refuse(entry.reason);
    } else if (!languageOf(name)) {
      // A repository also holds the course's own files.
      if (!inRepository || /^(submission|answer)/i.test(name)) refuse('It is not a .sql or .ts file.');
    } else if (named.length > 1) {
      refuse(`Its name fits ${named.join(' and ')}. Name it after one.`);
    } else if (id === undefined) {
      refuse(`Its name fits no exercise. Name it after one, as in ${graded[0]}.${languageOf(name)}.`);
    } else {
      // What the student's own `grade` looks at comes first.
      const outside = inRepository && repositoryRoot(path) === undefined;
      candidates.push({ id, entry, name, rank: outside ? RANK.inFolder : rank });
    }
  }
  return { candidates, unplaced };
}

function locate(path: readonly string[], ids: readonly string[]): { named: string[]; rank: number } {
  const name = path.at(-1) ?? '';
  const byName = exercisesNamed(name, ids);
  const byFolder = path
    .slice(0, -1)
    .map((folder) => exercisesNamed(folder, ids))
    .findLast((named) => named.length > 0);
  const isDirectlyInside = exercisesNamed(path.at(-2) ?? '', ids).length > 0;
  if (stemOf(name) === 'submission' && byFolder && isDirectlyInside) return { named: byFolder, rank: RANK.submission };
  if (byName.length > 0) return { named: byName, rank: RANK.named };
  return byFolder ? { named: byFolder, rank: RANK.inFolder } : { named: [], rank: RANK.onlyExercise };
}
