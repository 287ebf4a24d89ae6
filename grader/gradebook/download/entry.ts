/** A file or folder in a class's download. */
export type Entry = { readonly path: readonly string[] } & (
  | { readonly type: 'folder' }
  | { readonly type: 'file'; readonly size: number; read(): Promise<Buffer> }
  /** `overLimit` marks a zip that is too large for us to open, and may well hold right answers. */
  | { readonly type: 'unreadable'; readonly reason: string; readonly overLimit?: boolean }
);

export type FileEntry = Extract<Entry, { type: 'file' }>;

export const LINK_REASON = 'It is a symbolic link, and links are not followed.';

const CLUTTER = /^(\.[^.].*|__MACOSX|node_modules|thumbs\.db|desktop\.ini)$/i;

/** What tools and operating systems leave among a person's files. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

export function nameOf(entry: Entry): string {
  return entry.path.at(-1) ?? '';
}

export function shownPath(entry: Entry): string {
  return entry.path.join('/');
}

export function reasonOf(error: unknown): string {
  const code = (error as NodeJS.ErrnoException).code;
  return code ?? (error instanceof Error ? error.message : String(error));
}
