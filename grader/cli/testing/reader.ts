// Follows a page of the manual as its reader would: saves the files that it shows, and types its commands into a shell.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';

const BLOCK = /^(?:`(?<path>\S+)`:\n\n```\w+|```sh)\n(?<text>[\s\S]*?)^```/gm;

/** In the page's order: each command, and each file, which is a block under a line such as "`rows.csv`:". */
export function stepsOf(page: string) {
  return [...readFileSync(page, 'utf8').matchAll(BLOCK)].flatMap(({ groups: { path, text } }) =>
    path ? { path, text } : text.match(/(\\\n|.)+/g).map((command) => ({ command })),
  );
}

/** A terminal that starts in a folder, and remembers `cd`. */
export function terminal(folder: string, variables = {}) {
  const npm = { npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
  const env = { ...process.env, NO_COLOR: '1', ...npm, ...variables };
  let cwd = folder;

  const write = (path, content) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  const read = (path) => readFileSync(join(cwd, path), 'utf8');

  /** Gives what the command printed. */
  const run = (command, status = 0) => {
    const script = `${command}\nstatus=$?; pwd >&3; exit $status`;
    const ran = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8', stdio: Array(4).fill('pipe') });
    expect(ran.status, `${command}\n${ran.stdout}${ran.stderr}`).toBe(status);
    cwd = ran.output[3].trim();
    return ran.stdout + ran.stderr;
  };

  /** Starts a `grade open`, which serves until the test ends, and gives its page. */
  const open = async (command) => {
    // In a group of its own, so that what npx starts ends with it.
    const child = spawn('bash', ['-c', `${command} --no-browser`], { cwd, env, detached: true });
    const closed = once(child, 'close');
    onTestFinished(async () => {
      process.kill(-child.pid);
      await closed;
    });
    const [line] = await once(createInterface(child.stdout), 'line');
    const response = await fetch(/http\S+/.exec(line)[0]);
    expect(response.status).toBe(200);
    return response.text();
  };

  /**
   * Every command must exit with 0, unless `statuses` has a part of it. `before` does what the page asks for in words,
   * ahead of the first command with that part. Returns what the first command with a part printed.
   */
  const follow = async (steps, { statuses = {}, before = {} } = {}) => {
    const printed = [];
    const todo = new Map(Object.entries(before));
    for (const { command, path, text } of steps) {
      if (path) {
        write(path, text);
        continue;
      }
      for (const [part, act] of todo) if (command.includes(part) && todo.delete(part)) await act();
      const [, status] = Object.entries(statuses).find(([part]) => command.includes(part)) ?? [];
      printed.push([command, command.endsWith(' open') ? await open(command) : run(command, status)]);
    }
    expect([...todo.keys()]).toEqual([]);
    return (part) => printed.find(([command]) => command.includes(part))[1];
  };
  return { write, read, run, open, follow };
}
