import { basename, join, resolve } from 'node:path';
import { UsageError } from '../model/errors.ts';
import type { Language, Submission } from './exercise.ts';
import { isFile, isFolder, namesIn } from './files.ts';
import { languageOf, readSubmission, stemOf } from './submission.ts';

interface Sought {
  readonly id: string;
  readonly folder: string;
  readonly spec: { readonly accepts: readonly Language[] };
}

export interface FoundSubmission extends Submission {
  readonly path: string;
}

const GENERAL_STEMS = ['submission', 'answer'];

/** Whether a file of this name in an exercise's folder could be graded as its answer. */
export function isAnswerName(name: string, id: string): boolean {
  return languageOf(name) !== undefined && [...GENERAL_STEMS, id.toLowerCase()].includes(stemOf(name));
}

/**
 * Finds an exercise's submission in its own folder, or at `place`: a file, or a folder that holds `<id>.sql`,
 * `<id>/submission.sql`, `exercises/<id>/submission.sql` or, if this is the `only` exercise sought there, `submission.sql`.
 */
export function findSubmission(
  exercise: Sought,
  place: string = exercise.folder,
  only: boolean = true,
): FoundSubmission | undefined {
  if (!isFolder(place)) return isFile(place) ? { ...readSubmission(place), path: place } : undefined;
  const id = exercise.id.toLowerCase();
  const isOwnFolder = basename(resolve(place)) === exercise.id;
  const own = [...GENERAL_STEMS, id];
  return (
    choose(join(place, 'exercises', exercise.id), own, exercise) ??
    choose(join(place, exercise.id), own, exercise) ??
    choose(place, isOwnFolder ? own : [id, ...(only ? GENERAL_STEMS : [])], exercise)
  );
}

/** The earliest stem wins, then a language that the exercise accepts, then TypeScript, then the plain name. */
function choose(folder: string, stems: readonly string[], { spec }: Sought): FoundSubmission | undefined {
  const files = namesIn(folder).filter(
    (name) => languageOf(name) && stems.includes(stemOf(name)) && isFile(join(folder, name)),
  );
  const rank = (name: string): number => {
    const language = languageOf(name) ?? 'sql';
    const penalties = [!spec.accepts.includes(language), language !== 'ts', name !== `${stemOf(name)}.${language}`];
    return penalties.reduce((sum, penalty) => 2 * sum + Number(penalty), stems.indexOf(stemOf(name)));
  };
  const [file, ...others] = files.sort((a, b) => rank(a) - rank(b));
  if (file === undefined) return undefined;
  const rival = others.find((other) => rank(other) === rank(file));
  if (rival) throw new UsageError(`${folder} holds both ${file} and ${rival}. Keep one, or name it with --submission.`);
  const path = join(folder, file);
  const note = `${file} was graded, not ${others.join(' or ')} in the same folder.`;
  return { ...readSubmission(path), path, ...(others.length > 0 && { note }) };
}
