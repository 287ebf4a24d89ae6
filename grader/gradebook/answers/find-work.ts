// Finds the answer to each exercise among one student's files. An exercise is missing only if nothing came for it.

import type { Exercise } from '../../course/exercise.ts';
import { namesIn } from '../../course/files.ts';
import { essenceOf, startersOf } from '../../course/starters.ts';
import { languageOf } from '../../course/submission.ts';
import { indexBy, partition } from '../../model/arrays.ts';
import { allOf } from '../../model/words.ts';
import { shownPath } from '../download/entry.ts';
import { type Owned, repositoryRoot } from '../download/sender.ts';
import { MAX_CANDIDATES } from '../limits.ts';
import { spellsOut } from '../names.ts';
import { type Candidate, chooseAnswer, isCalledNotes, type Unplaced, type Work } from './choose.ts';
import { isRepository, type Placed, type Placement, placeFiles } from './place.ts';
import { type Content, isDocument, type NoAnswer, readAnswer } from './read-answer.ts';

export interface FoundWork {
  /** By exercise. */
  readonly work: ReadonlyMap<string, Work>;
  readonly unplaced: readonly Unplaced[];
}

export interface Sought extends Exercise {
  readonly starters: { has(essence: string): boolean };
  /** The names of the files that the exercise comes with. */
  readonly given: readonly string[];
}

/** A file that is not graded, though it may hold an answer. */
interface Leftover extends NoAnswer {
  readonly file: Placed;
}

export function seek(exercise: Exercise): Sought {
  return { ...exercise, starters: startersOf(exercise), given: [...namesIn(exercise.folder), 'rubric.yaml'] };
}

export async function findWork(
  files: readonly Owned[],
  sought: readonly Sought[],
  placement: Placement,
): Promise<FoundWork> {
  const { graded, forGradedOnly, fromLms } = placement;
  const inRepository = isRepository(files);
  const placed = withoutGiven(placeFiles(files, placement), sought, inRepository);
  const [own, others] = partition(placed, ({ ids }) => ids.length === 0 || ids.some((id) => graded.includes(id)));
  const [only] = graded.length > 1 || inRepository ? [] : graded;
  const exerciseOf = ({ ids }: Placed): string | undefined => (ids.length > 1 ? undefined : (ids[0] ?? only));

  const candidates: Candidate[] = [];
  const leftovers: Leftover[] = [];
  for (const [file, content] of await readAll(own)) {
    if (!('submission' in content)) {
      const ids = only !== undefined && languageOf(file.name) ? [only] : file.ids;
      leftovers.push({ file: { ...file, ids }, ...content });
    } else if (exerciseOf(file) !== undefined) {
      candidates.push({ ...file, ...content });
    } else {
      const fits = allOf(file.ids) || 'no exercise';
      const reason = `Its name fits ${fits}. Name it after one, as in ${graded[0]}.${content.submission.language}.`;
      leftovers.push({ file, reason, likely: !inRepository && !isCalledNotes(file) });
    }
  }

  const work = new Map<string, Work>();
  const passedOver: Unplaced[] = [];
  for (const { id, spec, starters } of sought) {
    const all = candidates.filter((candidate) => exerciseOf(candidate) === id);
    const written = all.filter(({ submission }) => submission.problem || !starters.has(essenceOf(submission)));
    if (written.length > 0) {
      const chosen = chooseAnswer(id, written, spec.accepts);
      work.set(id, chosen.work);
      passedOver.push(...chosen.unplaced);
    } else if (all[0]) work.set(id, { starter: all[0].name });
  }

  const answered = [...work.values()].filter((one) => !('starter' in one)).length;
  if (!inRepository && (forGradedOnly || fromLms)) leftovers.push(...mayBeMisnamed(others, graded.length - answered));
  const hasAnswer = answered > 0 || (!inRepository && others.some(({ name }) => languageOf(name)));
  for (const { id } of sought) {
    const doubt = doubtAbout(id, work.get(id), leftovers, hasAnswer);
    if (doubt) work.set(id, doubt);
  }
  const unread = leftovers.map(({ file, reason }) => ({ file: shownPath(file.entry), reason }));
  return { work, unplaced: [...unread, ...passedOver] };
}

/**
 * `ex1.sql` and `ex2.sql` fit the course's first exercises, but may count those of this week. They can only if the
 * student left at least as many of this week's unanswered.
 */
function mayBeMisnamed(others: readonly Placed[], unanswered: number): Leftover[] {
  if (new Set(others.flatMap(({ ids }) => ids)).size > unanswered) return [];
  return others
    .filter(({ path, ids }) => !path.some((part) => ids.some((id) => spellsOut(part, id))))
    .map((file) => ({
      file: { ...file, ids: [] },
      reason: `Its name fits ${allOf(file.ids)}, which is not being graded. Name it after the exercise that it answers.`,
      likely: !isDocument(file),
    }));
}

/** Leaves out what came with the course, and all of a repository that could not be meant as an answer. */
function withoutGiven(files: readonly Placed[], sought: readonly Sought[], inRepository: boolean): Placed[] {
  const hasCode = files.some(({ name }) => languageOf(name));
  return files.filter((file) => {
    const { name, ids, path, entry, typed } = file;
    const isCode = languageOf(name) !== undefined;
    if (hasCode && !isCode && sought.some(({ given }) => given.includes(name))) return false;
    if (!inRepository || typed || /^(submission|answer|solution)/i.test(name)) return true;
    if (entry.type === 'unreadable' && entry.sealed) return true;
    if (isCode) return ids.length > 0 || languageOf(name) === 'sql' || repositoryRoot(path) !== undefined;
    return ids.length > 0 && !isCalledNotes(file) && (isDocument(file) || /\.txt$/i.test(name));
  });
}

/** A student with very many files for one exercise gets none of them read. */
async function readAll(files: readonly Placed[]): Promise<[Placed, Content][]> {
  const kindOf = (file: Placed): string => `${file.ids.join()}/${languageOf(file.name) !== undefined}`;
  const alike = indexBy(files, (file) => (isDocument(file) ? [] : [kindOf(file)]));
  const contents: [Placed, Content][] = [];
  for (const file of files) {
    const count = alike.get(kindOf(file))?.length ?? 0;
    const reason = `${count} files could be the answer. Keep one.`;
    const unread = { reason, likely: languageOf(file.name) !== undefined };
    const content = count > MAX_CANDIDATES && file.entry.type === 'file' ? unread : await readAnswer(file);
    if (content) contents.push([file, content]);
  }
  return contents;
}

/** Where a file that we could not grade may be the answer to `id`, the instructor must look. */
function doubtAbout(
  id: string,
  found: Work | undefined,
  leftovers: readonly Leftover[],
  hasAnswer: boolean,
): Work | undefined {
  // A screenshot called `1.png` is not meant for exercise 1.
  const named = leftovers.filter(
    ({ file, likely }) => file.ids.includes(id) && (likely || !/^\d+\.(png|jpe?g)$/i.test(file.name)),
  );
  const unnamed = leftovers.filter(({ file, likely }) => (likely ? file.ids.length === 0 : !hasAnswer));
  // An answer gives way only to code for the same exercise that could not be read, since that may be the real one.
  const damaged = named.filter(({ file, likely }) => likely && file.ids.length === 1 && languageOf(file.name));
  const [leftover] = found && !('starter' in found) ? damaged : [...named, ...unnamed];
  return (
    leftover && { doubt: `${leftover.file.name} was not graded. ${leftover.reason}`, vague: !named.includes(leftover) }
  );
}
