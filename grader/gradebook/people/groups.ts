// A hand-in by any member of a group counts for all of them.
import { essenceOf } from '../../course/starters.ts';
import { indexBy } from '../../model/arrays.ts';
import type { Work } from '../answers/choose.ts';
import { looseName } from '../sheet.ts';
import type { HandIn, Member, Student } from '../student.ts';

/** One exercise's part of a hand-in. */
interface Piece {
  readonly work: Work;
  readonly time: number | undefined;
  readonly markedLate: boolean | undefined;
}

/** Each member's group, with that member in it. */
export function teamsOf(members: readonly Member[]): (member: Member) => readonly Member[] {
  const groups = indexBy(members, ({ group = '' }) => [looseName(group)]);
  return (member) => groups.get(looseName(member.group ?? '')) ?? [member];
}

/** A student's time is that of the last answer that counts. */
export function shareWork(members: readonly Member[], timeOf: (handIn: HandIn) => number | undefined): Student[] {
  const teamOf = teamsOf(members);
  return members.map((member) => {
    const handIns = [...new Set(teamOf(member).flatMap((mate) => mate.handIns))];
    const all = handIns.flatMap((handIn) =>
      [...handIn.work].map(([id, work]) => ({ id, work, time: timeOf(handIn), markedLate: handIn.markedLate })),
    );
    const pieces = [...indexBy(all, ({ id }) => [id])].map(([id, own]) => [id, pick(id, own)] as const);
    const sent = pieces.map(([, piece]) => piece).filter(({ work }) => !('starter' in work));
    const times = sent.flatMap(({ time }) => time ?? []);
    const marks = sent.flatMap(({ markedLate }) => markedLate ?? []);
    return {
      ...member,
      work: new Map(pieces.map(([id, { work }]) => [id, work])),
      ...(times.length > 0 && { time: Math.max(...times) }),
      ...(marks.length > 0 && { markedLate: marks.includes(true) }),
    };
  });
}

/** Of equal answers, the first counts. Between different ones, only the instructor can choose. */
function pick(id: string, pieces: readonly Piece[]): Piece {
  const standing = ({ work }: Piece): number => ('starter' in work ? 3 : 'submission' in work ? 1 : work.vague ? 2 : 0);
  const earliest = pieces.toSorted((a, b) => (a.time ?? Number.MAX_VALUE) - (b.time ?? Number.MAX_VALUE));
  const best = earliest.reduce((first, piece) => (standing(piece) < standing(first) ? piece : first));
  const answers = new Set(pieces.flatMap(({ work }) => ('submission' in work ? essenceOf(work.submission) : [])));
  if (answers.size <= 1) return best;
  return { ...best, work: { doubt: `Members of the group handed in different answers to ${id}. Keep one.` } };
}
