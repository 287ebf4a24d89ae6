// Reads a download: who sent what, for which exercise.
import type { Exercise } from '../course/exercise.ts';
import { UsageError } from '../model/errors.ts';
import type { Unplaced } from './answers/choose.ts';
import { type FoundWork, findWork, seek } from './answers/find-work.ts';
import { reachesBeyond } from './answers/place.ts';
import { withDownload } from './download/download.ts';
import { type Entry, shownPath } from './download/entry.ts';
import { type Clues, sortBySender } from './download/layout.ts';
import type { Member } from './student.ts';

export interface FoundClass {
  readonly members: readonly Member[];
  readonly unplaced: readonly Unplaced[];
}

/** Reads what each student in a folder or an archive handed in for `exercises`, which are some or all of the course. */
export function findClass(source: string, exercises: readonly Exercise[], clues: Clues): Promise<FoundClass> {
  const sought = exercises.map(seek);
  const [ids, graded] = [clues.ids, exercises.map(({ id }) => id)];
  return withDownload(source, async (entries) => {
    const { parcels, loose } = await sortBySender(source, inPathOrder(entries), clues);
    if (parcels.length === 0) {
      throw new UsageError(
        `${source} holds no student's work. It needs a folder for each student, or a Canvas or Moodle download. ` +
          'To grade one student, use `grade exercises --submission <folder>`.',
      );
    }
    const placement = { ids, graded, forGradedOnly: !parcels.some(({ files }) => reachesBeyond(files, ids, graded)) };
    const members: Member[] = [];
    const unplaced: (readonly Unplaced[])[] = [loose.map(nobodys)];
    for (const { senders, files, ...about } of parcels) {
      const fromLms = senders.some(({ lmsId, participantId }) => (lmsId ?? participantId) !== undefined);
      const found = await findWork(files, sought, { ...placement, fromLms });
      const handIns = [{ ...about, work: found.work }];
      members.push(...senders.map((sender) => ({ ...sender, handIns })));
      unplaced.push(found.unplaced);
    }
    return { members: inOrder(members), unplaced: unplaced.flat() };
  });
}

/** Reads one student's upload by the same rules. */
export function findUpload(source: string, exercises: readonly Exercise[]): Promise<FoundWork> {
  const ids = exercises.map(({ id }) => id);
  return withDownload(source, (entries) => {
    const files = inPathOrder(entries).filter(({ type }) => type !== 'folder');
    const owned = files.map((entry) => ({ entry, path: entry.path }));
    return findWork(owned, exercises.map(seek), { ids, graded: ids, forGradedOnly: true });
  });
}

function inPathOrder(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => byText(shownPath(a), shownPath(b)));
}

/** The same on every machine, whatever its language. */
export function inOrder<M extends Member>(members: readonly M[]): M[] {
  return members.toSorted((a, b) => byText(a.student.toLowerCase(), b.student.toLowerCase()));
}

function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function nobodys(entry: Entry): Unplaced {
  return {
    file: shownPath(entry),
    reason: entry.type === 'unreadable' ? entry.reason : "It is in no student's folder.",
  };
}
