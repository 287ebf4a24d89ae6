import type { Exercise } from '../course/exercise.ts';
import { startersOf } from '../course/starters.ts';
import { UsageError } from '../model/errors.ts';
import { chooseWork, type Work } from './answers/choose.ts';
import { placeFiles, type Unplaced } from './answers/place.ts';
import { withDownload } from './download/download.ts';
import { type Entry, nameOf, shownPath } from './download/entry.ts';
import { type Owned, type Owner, sortByStudent } from './download/layout.ts';

export interface Student extends Owner {
  readonly name?: string;
  /** By exercise. */
  readonly work: ReadonlyMap<string, Work>;
}

export interface FoundWork extends Pick<Student, 'work'> {
  readonly unplaced: Unplaced[];
}

export interface FoundClass {
  readonly students: readonly Student[];
  readonly unplaced: readonly Unplaced[];
}

interface Sought extends Exercise {
  readonly starters: ReadonlySet<string>;
}

/** Reads what each student in a folder or zip handed in for `exercises`, which are some or all of `courseIds`. */
export function findClass(
  source: string,
  exercises: readonly Exercise[],
  courseIds: readonly string[],
): Promise<FoundClass> {
  const sought = exercises.map(withStarters);
  return withDownload(source, async (entries) => {
    const { handIns, loose } = sortByStudent(inPathOrder(entries), courseIds);
    if (handIns.length === 0) {
      throw new UsageError(
        `${source} holds no student's work. It needs a folder for each student, or a Canvas or Moodle download. ` +
          'To grade one student, use `grade exercises --submission <folder>`.',
      );
    }
    const students: Student[] = [];
    const unplaced = [loose.map(nobodys)];
    for (const { owner, files } of handIns) {
      const found = await readWork(files, sought, courseIds);
      students.push({ ...owner, work: found.work });
      unplaced.push(found.unplaced);
    }
    return { students: inOrder(students), unplaced: unplaced.flat() };
  });
}

/** Reads one student's upload by the same rules. */
export function findUpload(source: string, exercises: readonly Exercise[]): Promise<FoundWork> {
  return withDownload(source, (entries) => {
    const files = inPathOrder(entries).map((entry) => ({ entry, path: entry.path }));
    return readWork(
      files,
      exercises.map(withStarters),
      exercises.map(({ id }) => id),
    );
  });
}

async function readWork(
  files: readonly Owned[],
  sought: readonly Sought[],
  courseIds: readonly string[],
): Promise<FoundWork> {
  const { candidates, unplaced } = placeFiles(
    files,
    courseIds,
    sought.map(({ id }) => id),
  );
  const [unopened] = files.flatMap(({ entry }): Work[] =>
    entry.type === 'unreadable' && entry.overLimit
      ? [{ doubt: `${nameOf(entry)} was not opened. ${entry.reason}` }]
      : [],
  );
  const work = new Map<string, Work>();
  const passedOver: Unplaced[][] = [];
  for (const { id, spec, starters } of sought) {
    const chosen = await chooseWork(
      candidates.filter((candidate) => candidate.id === id),
      spec.accepts,
      starters,
    );
    const own = chosen.work ?? unopened;
    if (own) work.set(id, own);
    passedOver.push(chosen.unplaced);
  }
  return { work, unplaced: [unplaced, ...passedOver].flat() };
}

function withStarters(exercise: Exercise): Sought {
  return { ...exercise, starters: startersOf(exercise) };
}

function inPathOrder(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => byText(shownPath(a), shownPath(b)));
}

/** The same on every machine, whatever its language. */
export function inOrder(students: readonly Student[]): Student[] {
  return students.toSorted((a, b) => byText(a.student.toLowerCase(), b.student.toLowerCase()));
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
