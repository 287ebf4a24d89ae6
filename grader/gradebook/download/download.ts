import { existsSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { fileError, isFolder, readUpTo } from '../../course/files.ts';
import { formatSize } from '../../course/limits.ts';
import { UsageError } from '../../model/errors.ts';
import { MAX_ENTRIES, MAX_UNZIPPED_BYTES } from '../limits.ts';
import { Archives, isGzip } from './archives.ts';
import { type Entry, reasonOf } from './entry.ts';
import { listFolder } from './folder.ts';
import { isTar, listTar } from './tar.ts';
import { listZip, openZip } from './zip.ts';

/**
 * Lists a folder, a zip or a tar, in which an archive that a student handed in counts as a folder.
 * The files can be read until `use` returns.
 */
export async function withDownload<T>(source: string, use: (entries: readonly Entry[]) => Promise<T>): Promise<T> {
  if (!existsSync(source))
    throw new UsageError(`${source}: no such folder or zip. Name the one that holds the class's submissions.`);
  const charge = unzipBudget(source);
  const archives = new Archives(charge);
  if (isFolder(source)) return use(await archives.openAll(listTop(source)));

  const refuse = (error: unknown): never => {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      `${source} is not a folder, or an archive that can be read (${reasonOf(error)}). Download it again.`,
    );
  };
  const head = readUpTo(source, 512);
  if (isGzip(head) || isTar(head)) return use(await archives.openAll(await listWholeTar(source).catch(refuse)));

  const zip = await openZip(source).catch(refuse);
  try {
    if (zip.entryCount > MAX_ENTRIES) {
      throw new UsageError(`${source} holds over ${MAX_ENTRIES} files, which is the limit. Grade the class in parts.`);
    }
    return await use(await archives.openAll(await listZip(zip, [], charge).catch(refuse)));
  } finally {
    zip.close();
  }
}

async function listWholeTar(source: string): Promise<Entry[]> {
  const packed = readUpTo(source, MAX_UNZIPPED_BYTES);
  if (packed.length > MAX_UNZIPPED_BYTES) throw tooLarge(source);
  try {
    const tar = isGzip(packed) ? gunzipSync(packed, { maxOutputLength: MAX_UNZIPPED_BYTES }) : packed;
    return await listTar(tar, [], async () => tar);
  } catch (error) {
    throw error instanceof RangeError ? tooLarge(source) : error;
  }
}

function unzipBudget(source: string): (bytes: number) => void {
  let total = 0;
  return (bytes) => {
    total += bytes;
    if (total > MAX_UNZIPPED_BYTES) throw tooLarge(source);
  };
}

function tooLarge(source: string): UsageError {
  return new UsageError(
    `${source}: the submissions unzip to over ${formatSize(MAX_UNZIPPED_BYTES)}, which is the limit. Unpack it, and name the folder.`,
  );
}

function listTop(folder: string): Entry[] {
  try {
    return listFolder(Buffer.from(folder));
  } catch (error) {
    throw fileError('read', folder, error);
  }
}
