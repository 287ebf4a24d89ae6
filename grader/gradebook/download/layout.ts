import { languageOf } from '../../course/submission.ts';
import { at } from '../../model/arrays.ts';
import { exercisesNamed } from '../names.ts';
import { type Entry, nameOf } from './entry.ts';

/** Whose work a top-level file or folder is. */
export interface Owner {
  /** A login, a folder's name, or the name in an LMS's download. */
  readonly student: string;
  /** The LMS's id of the user. */
  readonly lmsId?: string;
  /** Moodle's id of the participant in this one assignment, which is not the user's. */
  readonly participantId?: string;
  /** The folder's whole name, where `student` is a part of it. */
  readonly folder?: string;
}

/** An entry, with its path among its owner's files. */
export interface Owned {
  readonly entry: Entry;
  readonly path: readonly string[];
}

export interface HandIn {
  readonly owner: Owner;
  readonly files: readonly Owned[];
}

const CANVAS = /^(?<student>.+?)(?:_late)?_(?<id>\d+)_(?<attachment>\d+|text|link)(?:_(?<file>.+)|\.html)$/i;
const MOODLE = /^(?<student>.+?)_(?<id>\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$/;

/** Sorts a download's files by student. `loose` holds the files that are nobody's. */
export function sortByStudent(
  entries: readonly Entry[],
  ids: readonly string[],
): { handIns: HandIn[]; loose: Entry[] } {
  const depth = wrapperDepth(entries, ids);
  const handIns = new Map<string, { owner: Owner; files: Owned[] }>();
  const loose: Entry[] = [];
  for (const entry of entries) {
    const [top, ...rest] = entry.path.slice(depth);
    const found =
      top === undefined || top === '..' ? undefined : ownerOf(top, rest.length > 0 || entry.type === 'folder');
    if (!found) {
      if (entry.type !== 'folder') loose.push(entry);
      continue;
    }
    const { owner, file } = found;
    // The id alone will not do: `one_2026_12_final` only looks like a name from Canvas.
    const key = `${owner.student}/${idOf(owner) ?? ''}`;
    const handIn = handIns.get(key) ?? { owner, files: [] };
    handIns.set(key, handIn);
    if (entry.type !== 'folder') handIn.files.push({ entry, path: file ? [file, ...rest] : rest });
  }
  return { handIns: tellNamesakesApart(nameRepositories([...handIns.values()])), loose };
}

/** Where a student's files include the course's `exercises` folder, its position in this path. */
export function repositoryRoot(path: readonly string[]): number | undefined {
  const index = path.indexOf('exercises');
  return index >= 0 && index < path.length - 2 ? index : undefined;
}

function idOf({ lmsId, participantId }: Owner): string | undefined {
  return lmsId ?? participantId;
}

function ownerOf(name: string, isFolder: boolean): { owner: Owner; file?: string } | undefined {
  const moodle = MOODLE.exec(name)?.groups;
  const { student, id, file } = moodle ?? CANVAS.exec(name)?.groups ?? {};
  if (student === undefined) return isFolder ? { owner: { student: name } } : undefined;
  return moodle
    ? { owner: { student, participantId: id }, file }
    : { owner: { student, lmsId: id }, file: file ?? name };
}

/** How many folders wrap the class, as when its parent folder was zipped. */
function wrapperDepth(entries: readonly Entry[], ids: readonly string[]): number {
  const namesAt = (depth: number, test: (entry: Entry) => boolean): string[] => [
    ...new Set(entries.filter(test).flatMap(({ path }) => path[depth] ?? [])),
  ];
  const fromLms = (name: string): boolean => MOODLE.test(name) || CANVAS.test(name);
  const isWork = (name: string): boolean =>
    name === 'exercises' || languageOf(name) !== undefined || exercisesNamed(name, ids).includes(name);

  for (let depth = 0; ; depth++) {
    const folders = namesAt(depth, ({ path, type }) => path.length > depth + 1 || type === 'folder');
    if (folders.length !== 1 || namesAt(depth, () => true).some(fromLms)) return depth;
    // The one folder is either a wrapper or the only student's.
    const inside = namesAt(depth + 1, (entry) => languageOf(nameOf(entry)) !== undefined);
    const work = inside.filter((name) => !fromLms(name) && isWork(name));
    if (inside.includes('exercises') || inside.length - work.length <= work.length) return depth;
  }
}

/** Clones are named `<assignment>-<login>`, and the assignment is what their names share. */
function nameRepositories(handIns: readonly HandIn[]): HandIn[] {
  const isClone = ({ owner, files }: HandIn): boolean =>
    idOf(owner) === undefined && files.some(({ path }) => repositoryRoot(path) === 0);
  const names = handIns.filter(isClone).map(({ owner }) => owner.student);
  const prefix = names.length > 1 ? sharedPrefix(names) : '';
  return handIns.map((handIn) => {
    const folder = handIn.owner.student;
    // The clone of a repository that is still empty has the prefix too.
    if (!isClone(handIn) && !(idOf(handIn.owner) === undefined && prefix && folder.startsWith(prefix))) return handIn;
    return { ...handIn, owner: { student: folder.slice(prefix.length), folder } };
  });
}

/** Up to a hyphen, and leaving every name something. */
function sharedPrefix(names: readonly string[]): string {
  const words = at(names, 0).split('-');
  for (let count = words.length - 1; count > 0; count--) {
    const prefix = `${words.slice(0, count).join('-')}-`;
    if (names.every((name) => name.startsWith(prefix) && name !== prefix)) return prefix;
  }
  return '';
}

function tellNamesakesApart(handIns: readonly HandIn[]): HandIn[] {
  const counts = new Map<string, number>();
  for (const { owner } of handIns) counts.set(owner.student, (counts.get(owner.student) ?? 0) + 1);
  return handIns.map(({ owner, files }) => {
    const mark = counts.get(owner.student) === 1 ? undefined : (idOf(owner) ?? owner.folder);
    return { owner: mark === undefined ? owner : { ...owner, student: `${owner.student} (${mark})` }, files };
  });
}
