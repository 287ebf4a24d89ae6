import { isUtf8 } from 'node:buffer';
import { messageOf } from '../../model/errors.ts';

/** A file or folder in a class's download. `onDisk` is its path, where it is in no archive. */
export type Entry = { readonly path: readonly string[]; readonly onDisk?: string } & (
  | { readonly type: 'folder' }
  | { readonly type: 'file'; readonly size: number; read(): Promise<Buffer> }
  /** `sealed` marks an archive that we cannot open, which may well hold right answers. */
  | { readonly type: 'unreadable'; readonly reason: string; readonly sealed?: true }
);

export type FileEntry = Extract<Entry, { type: 'file' }>;

export const LINK_REASON = 'It is a symbolic link, and links are not followed.';

const CLUTTER = /^(\.[^.].*|~\$.*|__MACOSX|node_modules|thumbs\.db|desktop\.ini)$/i;

/** What tools and operating systems leave among a person's files. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** A name need not be UTF-8. Read as Latin-1, it still differs from every other name. */
export function decodeName(bytes: Buffer): string {
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1').normalize();
}

/** An archive's member as an entry under `parent`, or nothing if it is clutter. */
export function memberOf(
  parent: readonly string[],
  name: string,
  content: 'folder' | 'link' | Pick<FileEntry, 'size' | 'read'>,
): Entry[] {
  const segments = name.split(/[\\/]/).filter((segment) => segment !== '' && segment !== '.');
  if (segments.length === 0 || segments.some(isClutter)) return [];
  const path = [...parent, ...segments];
  if (segments.includes('..')) return [{ path, type: 'unreadable', reason: 'Its name leads out of the archive.' }];
  if (content === 'link') return [{ path, type: 'unreadable', reason: LINK_REASON }];
  return [content === 'folder' ? { path, type: 'folder' } : { path, type: 'file', ...content }];
}

export function nameOf(entry: Entry): string {
  return entry.path.at(-1) ?? '';
}

export function shownPath(entry: Entry): string {
  return entry.path.join('/');
}

export function reasonOf(error: unknown): string {
  const { syscall, code } = error as NodeJS.ErrnoException;
  return (syscall && code) || messageOf(error);
}
