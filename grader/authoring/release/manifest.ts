// The digest of each file as it was released, which tells later whether a person has edited it.
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'whatwg-encoding';
import { decodeText, sha256 } from '../../course/decode.ts';
import { isFile, readWhole } from '../../course/files.ts';

export const MANIFEST = '.rowkind-release.json';

export type Manifest = Record<string, string>;

/** A path that leaves the folder, or leads into git's own files. */
const FOREIGN = /(^|\/)(\.\.|\.git)?(\/|$)|[\\:]/i;

/** With no manifest, every file that differs counts as edited. */
export function readManifest(folder: string): Manifest {
  try {
    const entries = Object.entries<string>(JSON.parse(decodeText(readFileSync(join(folder, MANIFEST)))));
    return Object.fromEntries(entries.filter(([path]) => !FOREIGN.test(path)));
  } catch {
    return {};
  }
}

/** Undefined where there is no such file. */
export function digestAt(folder: string, path: string): string | undefined {
  const file = join(folder, path);
  return isFile(file) ? digestOf(readWhole(file)) : undefined;
}

/** Of the text, since git may change a file's line ends, which is no edit. Stored manifests depend on every step. */
export function digestOf(content: string | Buffer): string {
  if (typeof content === 'string' || isUtf8(content)) return sha256(decodeText(content));
  // Windows-1252 lacks five bytes, which stand for themselves.
  const text = decode(content, 'windows-1252').replace(/\ufffd/g, (_, at) => String.fromCharCode(content[at] ?? 0));
  return sha256(decodeText(text));
}
