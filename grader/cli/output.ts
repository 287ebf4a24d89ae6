import { fstatSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileError } from '../course/files.ts';
import { writeAtomically } from '../course/write-atomically.ts';
import type { FormatContext } from '../report/formats.ts';

/** To standard output, or to a file that is either written whole or left as it was. */
export function writeOutput(text: string, file: string | undefined): void {
  if (file === undefined || file === '-') print(text);
  else writeWhole(file, text);
}

/** Where standard output is a file, `process.stdout` takes a write that only partly fits for a whole one. */
export function print(text: string): void {
  const { fd } = process.stdout;
  try {
    const stats = fstatSync(fd);
    if (process.stdout.isTTY || !(stats.isFile() || stats.isCharacterDevice())) process.stdout.write(text);
    else writeFileSync(fd, text);
  } catch (error) {
    throw fileError('write', 'standard output', error);
  }
}

export function writeWhole(file: string, content: string | Uint8Array): void {
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    if (!existing) mkdirSync(dirname(file), { recursive: true });
    // A pipe or a device cannot be replaced.
    if (existing && !existing.isFile()) writeFileSync(file, content);
    else writeAtomically(file, content);
  } catch (error) {
    throw fileError('write', file, error);
  }
}

/** Colour follows NO_COLOR, then FORCE_COLOR, then the terminal. A file never gets any. */
export function formatContext(file?: string): FormatContext {
  const { env, stdout } = process;
  const toTerminal = file === undefined && stdout.isTTY;
  const forced = env.FORCE_COLOR === undefined ? undefined : !['0', 'false'].includes(env.FORCE_COLOR);
  const color = file === undefined && !env.NO_COLOR && (forced ?? (!!toTerminal && env.TERM !== 'dumb'));
  return { now: new Date(), env, color, ...(toTerminal && { width: stdout.columns }) };
}
