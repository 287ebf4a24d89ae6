import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { doubling, doublingCourse, HALF_RIGHT, RIGHT } from './testing/doubling.ts';
import { GRADE, scratchCourse } from './testing/run.ts';

const ANSWER = 'exercises/01-a/submission.sql';

/** The instructor has released 01-a to `out`, and the student has a copy in `mine`. */
function firstWeek() {
  const { root, write, grade } = scratchCourse(doublingCourse(doubling('01-a', HALF_RIGHT), doubling('02-b')));
  const release = (flags) => grade(`release ../out ${flags}`, { cwd: 'course' });
  release('--only 01-a');
  cpSync(join(root, 'out'), join(root, 'mine'), { recursive: true });
  const read = (path) => readFileSync(join(root, 'mine', path), 'utf8');
  return { root, write, read, release, grade: (line) => grade(line, { cwd: 'mine' }) };
}

function commitAll(cwd) {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    [...identity, 'commit', '-qm', 'All'],
  ])
    execFileSync('git', args, { cwd });
}

test('reset brings back the starter, and loses no answer', () => {
  const { root, write, read, grade } = firstWeek();
  expect(grade('reset 1').stdout).toContain('already');
  write(`mine/${ANSWER}`, 'first');
  grade('reset 1');
  write(`mine/${ANSWER}`, 'second');
  write('mine/exercises/01-a/submission.ts', 'an operator');
  expect(grade('reset exercises/01-a').status).toBe(0);
  const names = readdirSync(join(root, 'mine/exercises/01-a')).filter((name) => name.startsWith('submission'));
  expect(Object.fromEntries(names.map((name) => [name, read(`exercises/01-a/${name}`)]))).toEqual({
    'submission.sql': HALF_RIGHT,
    'submission.sql.old': 'first',
    'submission.sql.old-2': 'second',
    'submission.ts.old': 'an operator',
  });
});

test('outside a release, reset needs git', () => {
  const { root, write, grade } = scratchCourse(doublingCourse(doubling('01-a', HALF_RIGHT)));
  expect(grade('reset 1', { cwd: 'course' })).toMatchObject({ status: 2, stderr: expect.stringContaining('no copy') });
  commitAll(join(root, 'course'));
  write(`course/${ANSWER}`, RIGHT);
  grade('reset 1', { cwd: 'course' });
  expect(readFileSync(join(root, 'course', ANSWER), 'utf8')).toBe(HALF_RIGHT);
});

test('update takes a new week from git, even where the starter under an answer has changed', () => {
  const { root, write, read, release, grade } = firstWeek();
  write(`mine/${ANSWER}`, RIGHT);
  write(`course/${ANSWER}`, `-- Revised.\n${HALF_RIGHT}`);
  release('');
  commitAll(join(root, 'out'));

  const { status, stdout } = grade(`update ${pathToFileURL(join(root, 'out'))}`);
  expect([status, read(ANSWER)]).toEqual([0, RIGHT]);
  expect(stdout).toContain(`New: exercises/02-b\nKept your ${ANSWER}`);
  expect(grade('list').stdout).toMatch(/1 of 2 passed.*run npx grade exercises\/02-b/s);
  expect(grade('update ../out').stdout).toBe('Up to date.\n');
  grade('reset 1');
  expect(read(ANSWER)).toContain('Revised');
});

test.each([
  ['.', 'your own copy'],
  ['../course', 'holds no release'],
  ['../nowhere', 'Cannot fetch'],
])('update from %s is refused', (source, message) => {
  expect(firstWeek().grade(`update ${source}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('--watch ends a long report with the verdict and the Why', async () => {
  const child = spawn(process.execPath, [GRADE, 'exercises/03-temporal', '--watch']);
  onTestFinished(async () => {
    child.kill();
    await once(child, 'exit');
  });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const recap = /In short:\n03-temporal +0\/10 +changelog ✗ failed +convergence ✗ failed.*\n +Why: .*\n$/;
  await vi.waitFor(() => expect(output).toMatch(recap), { timeout: 60_000 });
});
