// Takes a later release into a student's copy. Git cannot: a copy of a template shares no history with it, and a starter
// that the course has changed would conflict with the answer written over it.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isFile, isFolder, readWhole } from '../../course/files.ts';
import { repositoryAround } from '../../course/released.ts';
import { UsageError } from '../../model/errors.ts';
import { type Files, holds } from './files.ts';
import { readManifest } from './manifest.ts';
import { type Written, writeRelease } from './write.ts';

/** `source` is the repository that the instructor released: a folder, or anything that git can clone. */
export function takeRelease(repository: string, source: string): Written {
  if (isFolder(source) && !isFile(join(source, 'HEAD'))) return writeRelease(repository, releasedIn(source, source));
  const clone = mkdtempSync(join(tmpdir(), 'rowkind-update-'));
  try {
    // Git itself asks for a password, and says what went wrong.
    const words = ['-c', 'core.autocrlf=false', 'clone', '--quiet', '--no-local', '--depth=1', '--', source, clone];
    const { status, error } = spawnSync('git', words, { stdio: ['inherit', 'ignore', 'inherit'] });
    if (status !== 0) {
      const fix = error ? 'Install git' : 'Check the address';
      throw new UsageError(`Cannot fetch ${source}. ${fix}, or download the repository and name its folder.`);
    }
    return writeRelease(repository, releasedIn(clone, source));
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}

function releasedIn(folder: string, shown: string): Files {
  const isOwnFile = (file: string): boolean => isFile(file) && holds(folder, realpathSync(file));
  const paths = Object.keys(readManifest(folder)).filter((path) => isOwnFile(join(folder, path)));
  if (paths.length === 0 || repositoryAround(folder) === undefined) {
    throw new UsageError(`${shown} holds no release. Name the repository that your instructor handed out.`);
  }
  return Object.fromEntries(paths.map((path) => [path, readWhole(join(folder, path))]));
}
