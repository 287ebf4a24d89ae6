import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const GRADE = fileURLToPath(new URL('../../../bin/grade.js', import.meta.url));

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));

/** A copy of the fixtures with these files added, which lasts until the test ends, and the real command run in it. */
export function scratchCourse(files = {}) {
  const root = mkdtempSync(join(tmpdir(), 'rowkind-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  cpSync(FIXTURES, root, { recursive: true });
  const write = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), content);
  };
  for (const [file, content] of Object.entries(files)) write(file, content);

  const grade = (line, { cwd = '.', env = {} } = {}) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [GRADE, ...wordsOf(line)], {
      cwd: join(root, cwd),
      env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...env },
      encoding: 'utf8',
    });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  };
  return { root, write, grade };
}

/** Splits as a shell would, with double quotes. */
const wordsOf = (line) => (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
