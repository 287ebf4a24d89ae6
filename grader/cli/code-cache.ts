import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { ifPossible } from '../course/files.ts';
import { writeAtomically } from '../course/write-atomically.ts';

export interface LoadedScript {
  /** What the script evaluates to. */
  readonly value: unknown;
  /** Saves the code that V8 has compiled by now, unless the script came from the cache. It never throws. */
  keep(): void;
}

const DIGEST_BYTES = 32;

/** Runs a script, from the compiled code in `folder` if that is sound. Node's own compile cache needs Node 22. */
export function loadScript(filename: string, folder: string): LoadedScript {
  const source = readFileSync(filename);
  const file = join(folder, `${basename(filename)}-${process.version}-${process.arch}.v8`);
  // V8 would run the code of any source of the same length, and damaged code too.
  const digestOf = (code: Buffer): Buffer => createHash('sha256').update(source).update(code).digest();

  const read = (): Buffer | undefined => {
    const kept = readFileSync(file);
    const code = kept.subarray(DIGEST_BYTES);
    return digestOf(code).equals(kept.subarray(0, DIGEST_BYTES)) ? code : undefined;
  };
  const script = new Script(source.toString(), { filename, cachedData: ifPossible(read) });

  const write = (): void => {
    if (script.cachedDataRejected === false) return;
    mkdirSync(folder, { recursive: true });
    // A released grader stands in a student's repository.
    writeFileSync(join(folder, '.gitignore'), '*\n');
    const code = script.createCachedData();
    writeAtomically(file, Buffer.concat([digestOf(code), code]));
  };
  return { value: script.runInThisContext(), keep: () => ifPossible(write) };
}
