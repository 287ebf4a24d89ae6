import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll } from 'vitest';
import { GRADE } from '../../cli/testing/run.ts';

/** For the tests of a suite: `grade open` in a copy of some of the course's exercises, with these files added. */
export function sharedWorkbench(ids: readonly string[], files: Record<string, string> = {}) {
  const workbench = {
    root: '',
    address: '',
    read: (file: string) => existsSync(join(workbench.root, file)) && readFileSync(join(workbench.root, file), 'utf8'),
    write(file: string, content: string | Buffer) {
      mkdirSync(dirname(join(workbench.root, file)), { recursive: true });
      writeFileSync(join(workbench.root, file), content);
    },
  };
  let server: ReturnType<typeof spawn>;
  beforeAll(async () => {
    workbench.root = mkdtempSync(join(tmpdir(), 'rowkind-'));
    for (const path of ids.flatMap((id) => [join('exercises', id), join('rubrics', id)])) {
      cpSync(path, join(workbench.root, path), { recursive: true });
    }
    for (const [file, content] of Object.entries(files)) workbench.write(file, content);
    server = spawn(process.execPath, [GRADE, 'open', '--no-browser'], {
      cwd: workbench.root,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [line] = await once(createInterface(server.stdout), 'line');
    workbench.address = /http\S+/.exec(line)[0];
  });
  afterAll(async () => {
    server.kill();
    await once(server, 'exit');
    rmSync(workbench.root, { recursive: true, force: true });
  });
  return workbench;
}
