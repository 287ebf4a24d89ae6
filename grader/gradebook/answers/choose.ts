import type { Language, Submission } from '../../course/exercise.ts';
import { MAX_SUBMISSION_BYTES } from '../../course/limits.ts';
import { essenceOf } from '../../course/starters.ts';
import { submissionFrom } from '../../course/submission.ts';
import { UsageError } from '../../model/errors.ts';
import { reasonOf, shownPath } from '../download/entry.ts';
import { MAX_CANDIDATES } from '../limits.ts';
import type { Candidate, Unplaced } from './place.ts';

/** What one student handed in for one exercise. `doubt` says why only the instructor can tell. */
export type Work = { readonly submission: Submission } | { readonly doubt: string } | { readonly starter: string };

interface Read extends Candidate {
  readonly file: string;
  readonly submission: Submission;
}

/** Picks the answer among one exercise's candidates, and lists the others. */
export async function chooseWork(
  candidates: readonly Candidate[],
  accepts: readonly Language[],
  starters: ReadonlySet<string>,
): Promise<{ work: Work | undefined; unplaced: Unplaced[] }> {
  const inDoubt = (files: readonly Candidate[], doubt: string): { work: Work; unplaced: Unplaced[] } => ({
    work: { doubt },
    unplaced: files.map(({ entry }) => ({ file: shownPath(entry), reason: doubt })),
  });
  if (candidates.length > MAX_CANDIDATES)
    return inDoubt(candidates, `${candidates.length} files could be the answer. Keep one.`);

  const read: Read[] = [];
  for (const candidate of candidates) {
    try {
      read.push({ ...candidate, file: shownPath(candidate.entry), submission: await readCandidate(candidate) });
    } catch (error) {
      if (error instanceof UsageError) throw error;
      return inDoubt(candidates, `${candidate.name} cannot be read (${reasonOf(error)}).`);
    }
  }

  const order = ({ rank, submission: { language } }: Read): number =>
    4 * rank + 2 * Number(!accepts.includes(language)) + Number(language !== 'ts');
  const written = read
    .filter(({ submission }) => submission.problem || !starters.has(essenceOf(submission)))
    .sort((a, b) => order(a) - order(b));
  const [best, ...others] = written;
  if (!best) return { work: read[0] && { starter: read[0].submission.file }, unplaced: [] };

  const rivals = others.filter(
    (other) => order(other) === order(best) && essenceOf(other.submission) !== essenceOf(best.submission),
  );
  if (rivals.length > 0) {
    const names = [best, ...rivals].map(({ submission }) => submission.file);
    return inDoubt(written, `${names.join(' and ')} could each be the answer to ${best.id}. Keep one.`);
  }
  const note = `${best.submission.file} was graded, not ${others.map(({ submission }) => submission.file).join(' or ')}.`;
  return {
    work: { submission: others.length > 0 ? { ...best.submission, note } : best.submission },
    unplaced: others.map(({ file }) => ({ file, reason: `${best.file} was graded as ${best.id} in its place.` })),
  };
}

/** A file past the limit is refused by its size alone, so it is never unpacked. */
async function readCandidate({ entry, name }: Candidate): Promise<Submission> {
  const content = entry.size > MAX_SUBMISSION_BYTES ? Buffer.alloc(MAX_SUBMISSION_BYTES + 1) : await entry.read();
  return submissionFrom(name, content);
}
