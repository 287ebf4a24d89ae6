// Files that only save time. One that is damaged, or was made on another basis, counts as absent.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { ifPossible } from './files.ts';
import { writeAtomically } from './write-atomically.ts';

const SEAL_BYTES = 32;

/** The user's own, outside every course. */
export function cacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'rowkind');
}

export function readCached(file: string, basis: string | Buffer): Buffer | undefined {
  const kept = ifPossible(() => readFileSync(file));
  const content = kept?.subarray(SEAL_BYTES);
  return content && kept?.subarray(0, SEAL_BYTES).equals(sealOf(basis, content)) ? content : undefined;
}

/** It never throws: where nothing can be kept, the next run is only slower. */
export function writeCached(file: string, basis: string | Buffer, content: Buffer): void {
  ifPossible(() => {
    // It may hold students' work, and stand in a repository.
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(join(dirname(file), '.gitignore'), '*\n');
    writeAtomically(file, Buffer.concat([sealOf(basis, content), content]));
  });
}

function sealOf(basis: string | Buffer, content: Buffer): Buffer {
  return createHash('sha256').update(basis).update(content).digest();
}
