import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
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

  /** Starts a `grade open`, which serves until the test ends, and fetches its page. */
  const open = async (line, { cwd = '.' } = {}) => {
    const child = spawn(process.execPath, [GRADE, ...wordsOf(line), '--no-browser'], { cwd: join(root, cwd) });
    const exited = once(child, 'exit');
    onTestFinished(async () => {
      child.kill();
      await exited;
    });
    const [printed] = await once(createInterface(child.stdout), 'line');
    return fetch(/http\S+/.exec(printed)[0]);
  };
  return { root, write, grade, open };
}

/** Splits as a shell would, with double quotes. */
const wordsOf = (line) => (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));
