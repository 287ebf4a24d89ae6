import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText, sha256 } from '../../course/decode.ts';
import { fileError, isFile, readWhole } from '../../course/files.ts';
import { type Files, jsonFile, modeOf } from './files.ts';

/** The digest of each file as it was released, which tells later whether a person has edited it. */
const RECORD = '.rowkind-release.json';

/** The grader's code, whose file names change from one version to the next. */
const BUILT = /^(\.|serverFilesCourse\/)?rowkind\/dist\//;

/** What is replaced even if somebody has edited it. */
const OURS = [
  /^((\.|serverFilesCourse\/)?rowkind\/|schemas\/|autograder\.zip$)/,
  /^exercises\/[^/]+\/((spec|rubric)\.(ya?ml|json)(\.txt)?|README\.md)$/i,
  /^questions\/rowkind\/[^/]+\/tests\//,
];

/**
 * Writes a release, perhaps over an earlier one. The grader and the course's own files are replaced. Any other file,
 * such as a submission or the workflow, is replaced only while nobody has edited it. Returns those that were kept.
 */
export function writeRelease(folder: string, files: Files): string[] {
  const record = readRecord(folder);
  const kept: string[] = [];
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    const present = isFile(file) ? digest(readWhole(file)) : undefined;
    const edited = present !== undefined && present !== digest(content) && present !== record[path];
    if (edited && !OURS.some((pattern) => pattern.test(path))) {
      kept.push(path);
    } else {
      write(file, content);
      record[path] = digest(content);
    }
  }
  for (const path of Object.keys(record)) {
    if (!BUILT.test(path) || path.includes('..') || path in files) continue;
    rmSync(join(folder, path), { force: true });
    delete record[path];
  }
  write(join(folder, RECORD), jsonFile(record));
  return kept;
}

/** Git may change a file's line ends, which is no edit. */
function digest(content: string | Buffer): string {
  return sha256(decodeText(content));
}

function readRecord(folder: string): Record<string, string> {
  try {
    return { ...JSON.parse(readFileSync(join(folder, RECORD), 'utf8')) };
  } catch {
    // With no record, every file that differs counts as edited.
    return {};
  }
}

function write(file: string, content: string | Buffer): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    if (modeOf(content) & 0o100) chmodSync(file, modeOf(content));
  } catch (error) {
    throw fileError('write', file, error);
  }
}
