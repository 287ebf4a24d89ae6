import type { Language, Submission } from '../../course/exercise.ts';
import { essenceOf } from '../../course/starters.ts';
import { languageOf } from '../../course/submission.ts';
import { shownPath } from '../download/entry.ts';
import type { Placed } from './place.ts';

/** What one student handed in for one exercise. */
export type Work =
  /** `onDisk` is the file's path, where it is in no archive. */
  | { readonly submission: Submission; readonly onDisk?: string | undefined }
  /** `doubt` says why only the instructor can tell. It is `vague` where it may as well be for another exercise. */
  | { readonly doubt: string; readonly vague?: boolean }
  | { readonly starter: string };

export interface Unplaced {
  readonly file: string;
  readonly reason: string;
}

export interface Candidate extends Placed {
  readonly submission: Submission;
}

export function isCalledNotes({ name }: Placed): boolean {
  return /(^|[^a-z])(notes?|readme|comments?)([^a-z]|$)/i.test(name);
}

/** Picks the answer among the candidates for the exercise `id`, and lists the others. There is at least one. */
export function chooseAnswer(
  id: string,
  candidates: readonly Candidate[],
  accepts: readonly Language[],
): { work: Work; unplaced: Unplaced[] } {
  const order = (candidate: Candidate): number => {
    const { name, rank, submission } = candidate;
    const { language, problem } = submission;
    const first = [isCalledNotes(candidate), problem?.code === 'empty-submission', !languageOf(name)].map(Number);
    return [...first, rank, Number(!accepts.includes(language)), Number(language !== 'ts')].reduce((a, b) => 4 * a + b);
  };
  const [best, ...others] = candidates.toSorted((a, b) => order(a) - order(b)) as [Candidate, ...Candidate[]];
  const rivals = others.filter(
    (other) => order(other) === order(best) && essenceOf(other.submission) !== essenceOf(best.submission),
  );
  if (rivals.length > 0) {
    const doubt = `${[best, ...rivals].map(({ name }) => name).join(' and ')} could each be the answer to ${id}. Keep one.`;
    return { work: { doubt }, unplaced: candidates.map(({ entry }) => ({ file: shownPath(entry), reason: doubt })) };
  }
  const note = `${best.name} was graded, not ${others.map(({ name }) => name).join(' or ')}.`;
  const reason = `${shownPath(best.entry)} was graded as ${id} in its place.`;
  return {
    work: { submission: others.length > 0 ? { ...best.submission, note } : best.submission, onDisk: best.entry.onDisk },
    unplaced: others.map(({ entry }) => ({ file: shownPath(entry), reason })),
  };
}
