import { closeSync, openSync, readdirSync, readFileSync, readSync, type Stats, statSync } from 'node:fs';
import { UsageError } from '../model/errors.ts';

const REASONS: Readonly<Record<string, string>> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EISDIR: 'it is a folder',
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of its path is not a folder',
  ENOSPC: 'the disk is full',
};

/** The failure of a file operation, in words. */
export function fileError(action: 'read' | 'write', path: string, error: unknown): UsageError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new UsageError(`Cannot ${action} ${path}: ${REASONS[code] ?? message}.`);
}

export function readWhole(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw fileError('read', file, error);
  }
}

/** Stops just past `limit`, so that the caller can refuse a huge file without holding it. */
export function readUpTo(file: string, limit: number): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    const buffer = Buffer.allocUnsafe(limit + 1);
    let [length, read] = [0, 0];
    do {
      read = readSync(descriptor, buffer, length, buffer.length - length, null);
      length += read;
    } while (read > 0 && length < buffer.length);
    return Buffer.from(buffer.subarray(0, length));
  } catch (error) {
    throw fileError('read', file, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/** Sorted, and empty where there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return isFolder(folder) ? readdirSync(folder).sort() : [];
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

/** For work whose failure costs nothing, such as keeping a cache. */
export function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function statOf(path: string): Stats | undefined {
  return ifPossible(() => statSync(path, { throwIfNoEntry: false }));
}
