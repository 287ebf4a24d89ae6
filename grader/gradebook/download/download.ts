import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileError, isFolder } from '../../course/files.ts';
import { formatSize } from '../../course/limits.ts';
import { UsageError } from '../../model/errors.ts';
import { MAX_ENTRIES, MAX_INNER_ZIP_BYTES, MAX_INNER_ZIP_ENTRIES, MAX_UNZIPPED_BYTES } from '../limits.ts';
import { type Entry, type FileEntry, isClutter, LINK_REASON, nameOf, reasonOf } from './entry.ts';
import { listZip, openZip } from './zip.ts';

type Charge = (bytes: number) => void;

/**
 * Lists a folder or a zip, in which a zip that a student handed in counts as a folder.
 * The files can be read until `use` returns.
 */
export async function withDownload<T>(source: string, use: (entries: readonly Entry[]) => Promise<T>): Promise<T> {
  if (!existsSync(source))
    throw new UsageError(`${source}: no such folder or zip. Name the one that holds the class's submissions.`);
  const charge = unzipBudget(source);
  if (isFolder(source)) return use(await openInnerZips(listTop(source), charge));

  const refuse = (error: unknown): never => {
    throw new UsageError(
      `${source} is not a folder, or a zip that can be read (${reasonOf(error)}). Download it again.`,
    );
  };
  const zip = await openZip(source).catch(refuse);
  try {
    if (zip.entryCount > MAX_ENTRIES) {
      throw new UsageError(`${source} holds over ${MAX_ENTRIES} files, which is the limit. Grade the class in parts.`);
    }
    return await use(await openInnerZips(await listZip(zip, [], charge).catch(refuse), charge));
  } finally {
    zip.close();
  }
}

function unzipBudget(source: string): Charge {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total <= MAX_UNZIPPED_BYTES) return;
    throw new UsageError(
      `${source}: the submissions unzip to over ${formatSize(MAX_UNZIPPED_BYTES)}, which is the limit. Grade the class in parts.`,
    );
  };
}

function listTop(folder: string): Entry[] {
  try {
    return listFolder(folder, []);
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

function listFolder(folder: string, parent: readonly string[]): Entry[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !isClutter(name))
    .flatMap((item): Entry[] => {
      const file = join(folder, item.name);
      const path = [...parent, item.name.normalize()];
      // A student's link could name the solution. One at the top is the instructor's own.
      if (item.isSymbolicLink() && parent.length > 0) return [{ path, type: 'unreadable', reason: LINK_REASON }];
      try {
        const stats = statSync(file);
        if (stats.isDirectory()) return [{ path, type: 'folder' }, ...listFolder(file, path)];
        if (item.isFile()) return [{ path, type: 'file', size: stats.size, read: async () => readFileSync(file) }];
        return [{ path, type: 'unreadable', reason: 'It is not an ordinary file.' }];
      } catch (error) {
        return [{ path, type: 'unreadable', reason: `It cannot be read (${reasonOf(error)}).` }];
      }
    });
}

async function openInnerZips(entries: readonly Entry[], charge: Charge): Promise<Entry[]> {
  const opened: Entry[][] = [];
  for (const entry of entries) {
    opened.push(entry.type === 'file' && /\.zip$/i.test(nameOf(entry)) ? await openInnerZip(entry, charge) : [entry]);
  }
  return opened.flat();
}

async function openInnerZip(entry: FileEntry, charge: Charge): Promise<Entry[]> {
  const path = [...entry.path.slice(0, -1), nameOf(entry).replace(/\.zip$/i, '')];
  const unreadable = (reason: string, overLimit: boolean): Entry[] => [
    { path, type: 'folder' },
    { path: entry.path, type: 'unreadable', reason, overLimit },
  ];
  const over = (limit: string): Entry[] =>
    unreadable(`It is a zip of over ${limit}, which is the limit. Unzip it first.`, true);
  if (entry.size > MAX_INNER_ZIP_BYTES) return over(formatSize(MAX_INNER_ZIP_BYTES));
  try {
    const zip = await openZip(await entry.read());
    if (zip.entryCount > MAX_INNER_ZIP_ENTRIES) return over(`${MAX_INNER_ZIP_ENTRIES} files`);
    return [{ path, type: 'folder' }, ...(await listZip(zip, path, charge))];
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return unreadable(`It is a zip that cannot be read (${reasonOf(error)}).`, false);
  }
}
