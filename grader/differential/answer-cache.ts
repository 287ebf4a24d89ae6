import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../course/write-atomically.ts';
import type { Transport } from '../flink/protocol.ts';

/** Keeps Flink's answers on disk, so that running a seed again after a fix starts no JVM. */
export function cached(transport: Transport, folder: string): Transport {
  mkdirSync(folder, { recursive: true });
  return async (request) => {
    const file = join(
      folder,
      `${createHash('sha256').update(JSON.stringify(request)).digest('hex').slice(0, 32)}.json`,
    );
    if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
    const answer = await transport(request);
    writeAtomically(file, JSON.stringify(answer));
    return answer;
  };
}
