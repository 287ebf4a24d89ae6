// Sorts a download's files by who sent them.
import { basename, resolve } from 'node:path';
import { languageOf } from '../../course/submission.ts';
import { at, indexBy } from '../../model/arrays.ts';
import { exercisesNamed } from '../names.ts';
import type { Directory } from '../people/directory.ts';
import { archiveStem } from './archives.ts';
import { canvasLabels, isFromCanvas } from './canvas-names.ts';
import { clonePrefix } from './clones.ts';
import { type Entry, nameOf } from './entry.ts';
import { METADATA, withSubmitters } from './gradescope.ts';
import { moodleLabel } from './moodle-names.ts';
import { type Label, type Owned, type Parcel, repositoryRoot, type Sender } from './sender.ts';

/** What helps to read the names in a download. */
export interface Clues {
  /** Of the whole course. */
  readonly ids: readonly string[];
  /** The roster and the gradebook, where there are any. */
  readonly lists: readonly Directory[];
  readonly assignment?: string | undefined;
}

/** `loose` holds the files that are nobody's. */
export async function sortBySender(
  source: string,
  entries: readonly Entry[],
  { ids, lists, assignment = '' }: Clues,
): Promise<{ parcels: Parcel[]; loose: Entry[] }> {
  const depth = wrapperDepth(entries, ids);
  const tops = [...new Set(entries.flatMap(({ path }) => path[depth] ?? []))].filter((top) => !moodleLabel(top));
  const fromCanvas = canvasLabels(tops, lists);
  const parcels = new Map<string, Parcel & { readonly files: Owned[] }>();
  const loose: Entry[] = [];
  for (const entry of entries) {
    const [top = '..', ...rest] = entry.path.slice(depth);
    const own = top === '..' ? undefined : plainLabel(top, entry, rest.length > 0, lists);
    const label = moodleLabel(top) ?? fromCanvas.get(top) ?? own;
    if (!label) {
      if (entry.type !== 'folder') loose.push(entry);
      continue;
    }
    const { sender, file, typed, markedLate, feedback } = label;
    // The id alone will not do: `one_2026_12_final` only looks like a name from Canvas.
    const key = `${sender.student}/${idOf(sender) ?? ''}`;
    const parcel = parcels.get(key) ?? { senders: [sender], files: [], markedLate, feedback };
    parcels.set(
      key,
      label === own && entry.type === 'folder' && rest.length === 0 ? { ...parcel, clone: entry.onDisk } : parcel,
    );
    if (entry.type === 'folder') continue;
    const path = file || rest.length === 0 ? [file || top, ...rest] : rest;
    parcel.files.push({ entry, path, ...(typed && /\.html$/.test(nameOf(entry)) && { typed }) });
  }
  const metadata = loose.find((entry) => nameOf(entry) === METADATA);
  // GitHub Classroom clones into `<assignment>-submissions`.
  const parent = entries[0]?.path[depth - 1] ?? basename(resolve(source));
  const hints = [assignment, parent.replace(/-submissions$/, '')];
  const named = nameClones(await withSubmitters([...parcels.values()], metadata), lists, hints);
  return { parcels: tellNamesakesApart(named), loose: loose.filter((entry) => entry !== metadata) };
}

/** A folder or an archive is a student's. So is a file with the name of somebody on a list. */
function plainLabel(top: string, entry: Entry, isInside: boolean, lists: readonly Directory[]): Label | undefined {
  if (isInside || entry.type === 'folder') return { sender: { student: top } };
  if (entry.type === 'unreadable' && entry.sealed) return { sender: { student: archiveStem(top) } };
  const [, stem] = /^(.+?)(\.sql|\.ts)?\.\w+$/.exec(top) ?? [];
  const isKnown = lists.some(
    (list) => [list.withLogin(stem), list.withId(stem), list.withName(stem)].flat().length > 0,
  );
  return stem && isKnown ? { sender: { student: stem } } : undefined;
}

function idOf({ lmsId, participantId, aliases }: Sender): string | undefined {
  return lmsId ?? participantId ?? aliases?.[0];
}

/** How many folders wrap the class, as when its parent folder was zipped. */
function wrapperDepth(entries: readonly Entry[], ids: readonly string[]): number {
  const namesAt = (depth: number, test: (entry: Entry) => boolean): string[] => [
    ...new Set(entries.filter(test).flatMap(({ path }) => path[depth] ?? [])),
  ];
  const fromLms = (name: string): boolean => name === METADATA || moodleLabel(name) !== undefined || isFromCanvas(name);
  const isWork = (name: string): boolean =>
    name === 'exercises' || languageOf(name) !== undefined || exercisesNamed(name, ids).includes(name);

  for (let depth = 0; ; depth++) {
    const folders = namesAt(depth, ({ path, type }) => path.length > depth + 1 || type === 'folder');
    if (folders.length !== 1 || namesAt(depth, () => true).some(fromLms)) return depth;
    if (namesAt(depth + 1, () => true).some((name) => fromLms(name) && !languageOf(name))) continue;
    // The one folder is either a wrapper or the only student's.
    const inside = namesAt(depth + 1, (entry) => languageOf(nameOf(entry)) !== undefined);
    const work = inside.filter((name) => !fromLms(name) && isWork(name));
    if (inside.includes('exercises') || inside.length - work.length <= work.length) return depth;
  }
}

function nameClones(parcels: readonly Parcel[], lists: readonly Directory[], hints: readonly string[]): Parcel[] {
  const folderOf = ({ senders }: Parcel): string | undefined => {
    const sender = at(senders, 0);
    return idOf(sender) === undefined && !sender.unknown ? sender.student : undefined;
  };
  const isClone = ({ files }: Parcel): boolean => files.some(({ path }) => repositoryRoot(path) === 0);
  const prefix = clonePrefix(
    parcels.filter(isClone).flatMap((parcel) => folderOf(parcel) ?? []),
    lists,
    hints,
  );
  return parcels.map((parcel) => {
    const folder = folderOf(parcel);
    // The clone of a repository that is still empty has the prefix too.
    const hasPrefix = prefix !== '' && folder?.startsWith(prefix);
    if (folder === undefined || !(hasPrefix || isClone(parcel))) return parcel;
    return { ...parcel, senders: [{ student: hasPrefix ? folder.slice(prefix.length) : folder, folder }] };
  });
}

function tellNamesakesApart(parcels: readonly Parcel[]): Parcel[] {
  const byName = indexBy(
    parcels.flatMap(({ senders }) => senders),
    ({ student }) => [student],
  );
  const marked = (sender: Sender): Sender => {
    const mark = byName.get(sender.student)?.length === 1 ? undefined : (idOf(sender) ?? sender.folder);
    return mark === undefined ? sender : { ...sender, student: `${sender.student} (${mark})` };
  };
  return parcels.map((parcel) => ({ ...parcel, senders: parcel.senders.map(marked) }));
}
