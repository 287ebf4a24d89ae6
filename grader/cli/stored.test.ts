// What release 0.1.0 wrote must open in every later one. The archive holds its `grade init` without the rubrics' sample
// answers, that course's `grade release --only 01 03` with two files of the built grader, and two JSON reports.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { scratchCourse } from './testing/run.ts';

function stored() {
  const scratch = scratchCourse();
  rmSync(join(scratch.root, 'exercises'), { recursive: true });
  execFileSync('tar', ['-xzf', '-'], {
    cwd: scratch.root,
    input: readFileSync(fileURLToPath(new URL('./stored/0.1.0.tar.gz', import.meta.url))),
  });
  return { ...scratch, read: (path) => readFileSync(join(scratch.root, path), 'utf8') };
}

test('its course gives each solution full marks', () => {
  const { root, grade } = stored();
  for (const id of readdirSync(join(root, 'course/rubrics'))) {
    const solution = readdirSync(join(root, 'course/rubrics', id)).find((name) => name.startsWith('solution'));
    cpSync(join(root, 'course/rubrics', id, solution), join(root, 'work', solution.replace('solution', id)));
  }
  expect(grade('course --submission work --format json').json()).toMatchObject({ score: 150, maxScore: 150 });
});

test('its reports fit the schemas', () => {
  const { read } = stored();
  const schemas = readdirSync('schemas').map((name) => JSON.parse(readFileSync(join('schemas', name), 'utf8')));
  const ajv = new Ajv({ schemas, strictTypes: false });
  for (const name of ['report', 'class-report']) {
    ajv.validate(`${name}.schema.json`, JSON.parse(read(`${name}.json`)));
    expect(ajv.errors).toBeNull();
  }
});

test('its report on a class is what a regrade is compared with', () => {
  const { write, read, grade } = stored();
  write('class/wrong-both/03-temporal.sql', read('course/rubrics/03-temporal/solution.sql'));
  const { students } = grade('class ../class --only 3 --since ../class-report.json --format json', {
    cwd: 'course',
  }).json();
  expect(students).toMatchObject([{ student: 'wrong-both', exercises: [{ score: 10, was: 0 }] }]);
});

test('its release is graded as it stands', () => {
  const { write, read, grade } = stored();
  write('students/exercises/01-group-count/submission.sql', read('course/rubrics/01-group-count/solution.sql'));
  expect(grade('list', { cwd: 'students' }).stdout).toContain('1 of 2 passed, 10/20');
});

test.each(['release', 'update'])('its release is brought up to date by grade %s', (way) => {
  const { root, write, read, grade } = stored();
  const [answered, untouched] = ['01-group-count', '03-temporal'].map((id) => `exercises/${id}/submission.sql`);
  const oldStarter = read(`students/${untouched}`);
  const oldGrader = readdirSync(join(root, 'students/.rowkind/dist'));
  cpSync(join(root, 'students'), join(root, 'mine'), { recursive: true });
  const copy = way === 'release' ? 'students' : 'mine';
  write(`${copy}/${answered}`, 'my work');
  for (const path of [answered, untouched, 'exercises/03-temporal/rates.png']) write(`course/${path}`, 'SELECT 1');

  expect(grade('release ../students --only 1 2 3', { cwd: 'course' }).status).toBe(0);
  if (way === 'update') expect(grade('update ../students', { cwd: 'mine' }).status).toBe(0);
  const texts = [answered, untouched, 'exercises/03-temporal/rates.png'].map((path) => read(`${copy}/${path}`));
  expect(texts).toEqual(['my work', 'SELECT 1', 'SELECT 1']);
  const gone = ['exercises/03-temporal/TA-NOTES.md', ...oldGrader.map((name) => `.rowkind/dist/${name}`)];
  expect(gone.filter((path) => existsSync(join(root, copy, path)))).toEqual([]);
  expect(grade('list', { cwd: copy }).stdout).toContain('0 of 3 passed');

  write('class/idle/03-temporal.sql', oldStarter);
  const { students } = grade('class ../class --only 3 --format json', { cwd: 'course' }).json();
  expect(students).toMatchObject([{ exercises: [{ status: 'missing' }] }]);
});
