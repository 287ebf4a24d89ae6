import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { scratchCourse } from './testing/run.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const block = (name, language) => page(name).split(`\`\`\`${language}\n`)[1].split('```')[0];

test('the example spec and rubric grade a right answer in full', () => {
  const { grade } = scratchCourse({
    'exercises/03-temporal/spec.yaml': block('spec.md', 'yaml'),
    'rubrics/03-temporal/rubric.yaml': block('rubric.md', 'yaml'),
  });
  const report = grade('exercises/03-temporal --submission answers/correct.sql --format json').json();
  expect(report.exercises).toMatchObject([{ score: 10, checks: { convergence: { score: 6 } } }]);
});

test("the student's commands run", () => {
  const { root, grade } = scratchCourse();
  for (const folder of ['exercises', 'rubrics']) {
    cpSync(join(ROOT, folder, '01-group-count'), join(root, folder, '01-group-count'), { recursive: true });
  }
  const lines = block('students.md', 'sh').trim().split('\n');
  expect(lines.map((line) => grade(line.replace('grade', '')).status)).toEqual([0, 1, 0, 0]);
});

test("the library's example runs", () => {
  const flags = ['--input-type=module', '--eval', block('report.md', 'js')];
  expect(execFileSync(process.execPath, flags, { cwd: ROOT, encoding: 'utf8' })).toBe('10/10\n');
});

test('every command and flag is in the reference', () => {
  const { grade } = scratchCourse();
  const commands = grade('--help')
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})\w+/gm);
  const helps = ['', ...commands].map((command) => grade(`${command} --help`).stdout);
  const flags = helps.flatMap((help) => help.match(/(?<=^ {2})--[\w-]+/gm) ?? []);
  const names = [...commands.map((command) => `\`grade ${command}`), ...flags.map((flag) => `\`${flag}`)];
  expect(commands).toContain('replay');
  expect(names.filter((name) => !page('commands.md').includes(name))).toEqual([]);
});
