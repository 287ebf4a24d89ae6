import { spawn } from 'node:child_process';
import { expect, test } from 'vitest';
import { LineServer } from './line-server.ts';

const PATIENCE = 60_000;

const ECHO = `
  console.log('a warning');
  console.log('{}');
  require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    if (line === 'crash') process.exit(1);
    if (line !== 'hang') console.log(JSON.stringify({ line, pid: process.pid }));
  });`;

const serverOf = (script) => new LineServer(() => spawn(process.execPath, ['-e', script]), PATIENCE);

test('one process answers requests in turn', async () => {
  const server = serverOf(ECHO);
  const answers = await Promise.all(['a', 'b'].map(async (line) => JSON.parse(await server.ask(line, PATIENCE))));
  expect(answers).toEqual([
    { line: 'a', pid: answers[0].pid },
    { line: 'b', pid: answers[0].pid },
  ]);
});

test.each([
  ['hang', 50, 'gave no answer'],
  ['crash', PATIENCE, 'stopped'],
])('after a %s, the next request gets a new process', async (line, timeLimit, reason) => {
  const server = serverOf(ECHO);
  const before = JSON.parse(await server.ask('a', PATIENCE));
  await expect(server.ask(line, timeLimit)).rejects.toThrow(reason);
  const after = JSON.parse(await server.ask('b', PATIENCE));
  expect(after.line).toBe('b');
  expect(after.pid).not.toBe(before.pid);
});

test('a process that cannot start is told apart', async () => {
  await expect(serverOf('process.exit(1)').ask('a', PATIENCE)).rejects.toMatchObject({ started: false });
});
