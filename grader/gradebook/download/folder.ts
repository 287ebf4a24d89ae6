import { lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import { decodeName, type Entry, isClutter, LINK_REASON, reasonOf } from './entry.ts';

/** Paths are bytes, since a name that is not UTF-8 cannot be opened by its text. */
export function listFolder(folder: Buffer, parent: readonly string[] = []): Entry[] {
  return readdirSync(folder, 'buffer').flatMap((bytes): Entry[] => {
    const name = decodeName(bytes);
    if (isClutter(name)) return [];
    const file = Buffer.concat([folder, Buffer.from(sep), bytes]);
    const [path, onDisk] = [[...parent, name], file.toString()];
    try {
      // A student's link could name the solution. One at the top is the instructor's own.
      const stats = parent.length > 0 ? lstatSync(file) : statSync(file);
      if (stats.isDirectory()) return [{ path, onDisk, type: 'folder' }, ...listFolder(file, path)];
      if (stats.isFile())
        return [{ path, onDisk, type: 'file', size: stats.size, read: async () => readFileSync(file) }];
      return [
        { path, type: 'unreadable', reason: stats.isSymbolicLink() ? LINK_REASON : 'It is not an ordinary file.' },
      ];
    } catch (error) {
      return [{ path, type: 'unreadable', reason: `It cannot be read (${reasonOf(error)}).`, sealed: true }];
    }
  });
}
