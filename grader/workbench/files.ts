// The only files that the workbench reads besides specs and rubrics, and the only ones that it writes.
import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { JsonEvent } from '../checks/finding.ts';
import { decodeKeepingLineEnds, decodeText, decodeWhole, sha256 } from '../course/decode.ts';
import type { Exercise, Language } from '../course/exercise.ts';
import { fileError, isFile, namesIn, readUpTo } from '../course/files.ts';
import { findSubmission } from '../course/find-submission.ts';
import { formatSize, MAX_SUBMISSION_BYTES, MAX_YAML_BYTES } from '../course/limits.ts';
import { UsageError } from '../model/errors.ts';
import type { Save, Stored } from './api.ts';
import { MAX_README_BYTES } from './limits.ts';
import { readScratch, SCRATCH_FILE, scratchText } from './scratch.ts';

/** How a value is kept in a file. */
export interface Document<T> {
  readonly path: string;
  readonly limit: number;
  /** Given nothing where there is no file yet. */
  read(content: Buffer | undefined): T;
  write(value: T, before: Buffer | undefined): string;
}

export function answerDocument(exercise: Exercise, language: Language): Document<string> {
  const found = findSubmission({ ...exercise, spec: { accepts: [language] } });
  const path = found?.language === language ? found.path : join(exercise.folder, `submission.${language}`);
  const starter = join(exercise.folder, 'operator.ts');
  return {
    path,
    limit: MAX_SUBMISSION_BYTES,
    // A byte that is not UTF-8 would be lost at the next save, so it is refused even in a comment.
    read: (content) =>
      content
        ? decodeWhole(content, basename(path))
        : decodeText((language === 'ts' && readOwn(starter, MAX_SUBMISSION_BYTES)) || ''),
    write: (text, before) =>
      before && decodeKeepingLineEnds(before).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text,
  };
}

export function scratchDocument({ folder, spec }: Exercise): Document<readonly JsonEvent[]> {
  return {
    path: join(folder, SCRATCH_FILE),
    limit: MAX_YAML_BYTES,
    read: (content) => (content ? readScratch(content, spec.tables) : []),
    write: scratchText,
  };
}

export function load<T>({ path, limit, read }: Document<T>): Stored<T> {
  const content = readOwn(path, limit);
  return { file: basename(path), value: read(content), version: versionOf(content) };
}

/** Gives undefined, and writes nothing, where something else has changed the file since that version. */
export function save<T>({ path, limit, write }: Document<T>, { value, version }: Save<T>): Stored<T> | undefined {
  const before = readOwn(path, limit);
  if (versionOf(before) !== version) return undefined;
  const content = Buffer.from(write(value, before));
  if (content.length > limit) throw tooLarge(path, limit);
  try {
    // Waiting for the disk would widen the gap between the comparison and the write.
    writeFileAtomic.sync(path, content, { fsync: false });
  } catch (error) {
    throw fileError('write', path, error);
  }
  return { file: basename(path), value, version: versionOf(content) };
}

export function readmeOf({ folder }: Exercise): string {
  const name = namesIn(folder).find((file) => /^readme\.md$/i.test(file));
  return decodeText((name && readOwn(join(folder, name), MAX_README_BYTES)) || '');
}

/** A link could lead to a solution, or out of the course. */
function readOwn(path: string, limit: number): Buffer | undefined {
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UsageError(`${path} is a link, which the workbench does not follow. Put the file itself there.`);
  }
  const content = isFile(path) ? readUpTo(path, limit) : undefined;
  if (content && content.length > limit) throw tooLarge(path, limit);
  return content;
}

function versionOf(content: Buffer | undefined): string | null {
  return content ? sha256(content) : null;
}

function tooLarge(path: string, limit: number): UsageError {
  return new UsageError(`${basename(path)} is over the limit of ${formatSize(limit)}. Shorten it.`);
}
