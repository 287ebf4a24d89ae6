// Decides, by names alone, which exercise each of one student's files is for.
import { languageOf, stemOf } from '../../course/submission.ts';
import { type Owned, repositoryRoot } from '../download/sender.ts';
import { exercisesNamed, isOnlyNumber } from '../names.ts';

export interface Placed extends Owned {
  /** As the student gave it, without what an LMS adds. */
  readonly name: string;
  /** The exercises that its name or its folder's stands for. Mostly one, or none. */
  readonly ids: readonly string[];
  /** Of several files for one exercise, those of the lowest rank count. */
  readonly rank: number;
}

export interface Placement {
  /** The whole course. */
  readonly ids: readonly string[];
  readonly graded: readonly string[];
  /** Set where the download is for the graded exercises alone, so that `ex1.sql` may mean the first of those. */
  readonly forGradedOnly: boolean;
  /** Set where these files came through an LMS, which takes each assignment's apart. */
  readonly fromLms?: boolean;
}

const RANK = { submission: 0, named: 1, inFolder: 2, unnamed: 3 };

/** `ids` is empty for a file that could be for any exercise. */
export function placeFiles(files: readonly Owned[], { ids, graded, forGradedOnly }: Placement): Placed[] {
  const inRepository = isRepository(files);
  const placed = files.map((file): Placed => {
    const name = file.typed ? 'online text' : (file.path.at(-1) ?? '');
    const { named, rank } = file.typed ? { named: [], rank: RANK.unnamed } : locate(file.path, ids);
    // What the student's own `grade` looks at comes first.
    const outside = inRepository && repositoryRoot(file.path) === undefined;
    return { ...file, name, ids: named, rank: outside ? RANK.inFolder : rank };
  });
  const code = placed.filter(({ name }) => languageOf(name));
  const isLone = code.length <= 1 && !code.some((file) => file.ids.some((id) => graded.includes(id)));
  if (inRepository || graded.length > 1 || !forGradedOnly || !isLone) return placed;
  const byNumberAlone = ({ path }: Placed): boolean =>
    path.every((part) => isOnlyNumber(part) || exercisesNamed(part, ids).length === 0);
  return placed.map((file) =>
    byNumberAlone(file) ? { ...file, ids: file.ids.filter((id) => graded.includes(id)) } : file,
  );
}

export function isRepository(files: readonly Owned[]): boolean {
  return files.some(({ path }) => repositoryRoot(path) !== undefined);
}

/** Whether a student answered more exercises than are graded. A repository holds every week, so it shows nothing. */
export function reachesBeyond(files: readonly Owned[], ids: readonly string[], graded: readonly string[]): boolean {
  if (isRepository(files)) return false;
  const named = files
    .filter(({ path }) => languageOf(path.at(-1) ?? ''))
    .flatMap(({ path }) => locate(path, ids).named);
  return new Set(named).size > graded.length;
}

function locate(path: readonly string[], ids: readonly string[]): { named: readonly string[]; rank: number } {
  const name = path.at(-1) ?? '';
  const byName = exercisesNamed(name, ids);
  const byFolder = path
    .slice(0, -1)
    .map((folder) => exercisesNamed(folder, ids))
    .findLast((named) => named.length > 0);
  const isDirectlyInside = exercisesNamed(path.at(-2) ?? '', ids).length > 0;
  if (stemOf(name) === 'submission' && byFolder && isDirectlyInside) return { named: byFolder, rank: RANK.submission };
  // `03-temporal/1.sql` is a first try at exercise 3.
  const isTry = isOnlyNumber(name) && ids.includes(path.at(-2) ?? '');
  if (byName.length > 0 && !isTry) return { named: byName, rank: RANK.named };
  return byFolder ? { named: byFolder, rank: RANK.inFolder } : { named: [], rank: RANK.unnamed };
}
