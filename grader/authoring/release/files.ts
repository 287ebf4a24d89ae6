import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isFile, isFolder, namesIn, readWhole } from '../../course/files.ts';

/** What a release holds, by path. The paths use `/` on every system. */
export type Files = Record<string, string | Buffer>;

/** The files in a folder, at any depth. Dot files, installed packages and links to folders are left out. */
export function pathsIn(folder: string): string[] {
  const names = namesIn(folder).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  return names.flatMap((name) => {
    const path = join(folder, name);
    if (isFile(path)) return [name];
    return lstatSync(path).isDirectory() ? pathsIn(path).map((inner) => `${name}/${inner}`) : [];
  });
}

/** A file, or the files in a folder, under the name `as`. */
export function filesAt(source: string, as: string): Files {
  if (isFile(source)) return { [as]: readWhole(source) };
  const files = Object.fromEntries(pathsIn(source).map((path) => [path, readWhole(join(source, path))]));
  return as === '' ? files : under(as, files);
}

export function under(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

export function only(files: Files, wanted: (path: string) => boolean): Files {
  return Object.fromEntries(Object.entries(files).filter(([path]) => wanted(path)));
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

/** Whether `inner` is the folder `outer` or lies in it, once links are followed. Neither needs to exist. */
export function holds(outer: string, inner: string): boolean {
  const path = relative(realPlace(outer), realPlace(inner));
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

export function realPlace(path: string): string {
  const full = resolve(path);
  if (isFolder(full)) return realpathSync(full);
  return dirname(full) === full ? full : join(realPlace(dirname(full)), basename(full));
}
