import { join } from 'node:path';
import { isFile, namesIn, readWhole } from '../../course/files.ts';

/** What a release holds, by path. The paths use `/` on every system. */
export type Files = Record<string, string | Buffer>;

/** A file, or every file in a folder, under the name `as`. Dot files and installed packages stay behind. */
export function filesAt(source: string, as: string): Files {
  if (isFile(source)) return { [as]: readWhole(source) };
  const names = namesIn(source).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  return merge(names.map((name) => filesAt(join(source, name), as === '' ? name : `${as}/${name}`)));
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function merge(parts: readonly Files[]): Files {
  return Object.assign({}, ...parts);
}

export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function modeOf(content: string | Buffer): number {
  return Buffer.from(content).subarray(0, 2).toString() === '#!' ? 0o755 : 0o644;
}
