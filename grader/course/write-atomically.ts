import { writeFileSync } from 'node:fs';

/** Replaces a file whole, or leaves it as it was. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  // Loaded here, since most runs write no file.
  const writeFileAtomic: typeof import('write-file-atomic') = require('write-file-atomic');
  // We fill the draft ourselves: on a full disk, the library takes a write that only partly fits for a whole one.
  writeFileAtomic.sync(file, '', { tmpfileCreated: (draft) => writeFileSync(draft, content) });
}
