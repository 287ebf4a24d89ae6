import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';

/** When the last commit to these files was made, by the clock of whoever made it. */
export function lastCommitTime(clone: string, files: readonly string[]): number | undefined {
  if (files.length === 0 || !existsSync(join(clone, '.git'))) return undefined;
  // A student may have written this repository's settings. rev-list runs no program that they name, once it cannot fetch.
  const env = { ...process.env, GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1', GIT_LITERAL_PATHSPECS: '1' };
  const paths = files.map((file) => relative(clone, file));
  const command = ['--git-dir=.git', 'rev-list', '--max-count=1', '--timestamp', 'HEAD', '--', ...paths];
  const { stdout } = spawnSync('git', command, { cwd: clone, env, encoding: 'utf8', timeout: 10_000 });
  const [, seconds, commit = ''] = /^(\d{1,11}) (\w+)/.exec(stdout ?? '') ?? [];
  // The oldest commit of a shallow clone seems to add every file.
  const shallow = join(clone, '.git', 'shallow');
  if (seconds === undefined || (existsSync(shallow) && readFileSync(shallow, 'utf8').includes(commit)))
    return undefined;
  return Number(seconds) * 1000;
}
