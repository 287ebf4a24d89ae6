import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError, isFolder, namesIn } from '../../course/files.ts';
import { UsageError } from '../../model/errors.ts';
import { type Files, modeOf } from './files.ts';

const DRAFTS = '.rowkind-drafts-';

/**
 * Writes and removes files in a folder: all of them or, where one fails, none. Everything is first written aside, so
 * that what remains is renaming, which can be undone.
 */
export function replaceAll(folder: string, writes: Files, removals: readonly string[]): void {
  const undo: (() => void)[] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    undo.push(() => renameSync(to, from));
  };
  const makeFolder = (path: string): void => {
    if (isFolder(path)) return;
    if (exists(path)) throw new UsageError(`${path} is a file, where a folder must go. Move it away.`);
    makeFolder(dirname(path));
    mkdirSync(path);
    undo.push(() => rmdirSync(path));
  };

  let current = folder;
  try {
    makeFolder(folder);
    const drafts = mkdtempSync(join(folder, DRAFTS));
    undo.push(() => rmSync(drafts, { recursive: true }));
    for (const [index, [path, content]] of Object.entries(writes).entries()) {
      current = join(folder, path);
      writeFileSync(join(drafts, `new-${index}`), content, { mode: modeOf(content) });
    }
    for (const [index, path] of [...removals, ...Object.keys(writes)].entries()) {
      current = join(folder, path);
      if (isFolder(current)) throw new UsageError(`${current} is a folder, where a file must go. Move it away.`);
      if (index >= removals.length) makeFolder(dirname(current));
      if (exists(current)) move(current, join(drafts, `old-${index}`));
      if (index >= removals.length) move(join(drafts, `new-${index - removals.length}`), current);
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    const { message } = error instanceof UsageError ? error : fileError('write', current, error);
    throw new UsageError(`${message} Nothing was changed.`);
  }
  // Also those of a run that was killed.
  for (const name of namesIn(folder)) if (name.startsWith(DRAFTS)) rmSync(join(folder, name), { recursive: true });
}

function exists(path: string): boolean {
  return isFolder(dirname(path)) && lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
