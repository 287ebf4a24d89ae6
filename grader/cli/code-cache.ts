import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Script } from 'node:vm';
import { readCached, writeCached } from '../course/cache.ts';

export interface LoadedScript {
  /** What the script evaluates to. */
  readonly value: unknown;
  /** Saves the code that V8 has compiled by now, unless the script came from the cache. It never throws. */
  keep(): void;
}

/** Runs a script, from the compiled code in `folder` if that is sound. Node's own compile cache needs Node 22. */
export function loadScript(filename: string, folder: string): LoadedScript {
  const source = readFileSync(filename);
  const file = join(folder, `${basename(filename)}-${process.version}-${process.arch}.v8`);
  // V8 itself would run the code of any source of the same length, and damaged code too.
  const script = new Script(source.toString(), { filename, cachedData: readCached(file, source) });
  const keep = (): void => {
    if (script.cachedDataRejected !== false) writeCached(file, source, script.createCachedData());
  };
  return { value: script.runInThisContext(), keep };
}
