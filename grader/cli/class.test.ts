import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { filesAt } from '../authoring/release/files.ts';
import { zipped } from '../gradebook/testing/downloads.ts';
import { doubling, doublingCourse, HALF_RIGHT, RIGHT } from './testing/doubling.ts';
import { scratchCourse } from './testing/run.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const answer = (name: string) => readFileSync(new URL(`./fixtures/answers/${name}.sql`, import.meta.url));

test('the example class shows every status, and gets the same grades in each layout', async () => {
  const ids = ['01-group-count', '03-temporal'];
  const files = Object.entries(filesAt(join(ROOT, 'submissions-example'), '')).filter(([path]) => path.includes('/'));
  const students = [...new Set(files.map(([path]) => path.split('/')[0]))];
  const laidOut = (rename: (student: string, file: string, id: number) => string) =>
    Object.fromEntries(
      files.map(([path, content]) => {
        const [student, file] = path.split('/');
        return [rename(student, file, students.indexOf(student)), content];
      }),
    );
  const { grade } = scratchCourse({
    ...laidOut((student, file) => `clones/streams-${student}/exercises/${file.replace('.', '/submission.')}`),
    'canvas.zip': await zipped(laidOut((student, file, id) => `${student}_LATE_${id}_99_${file}`)),
    'moodle.zip': await zipped(laidOut((student, file, id) => `${student}_${id}_assignsubmission_file/${file}`)),
    'mac.zip': await zipped({
      ...laidOut((student, file) => `my class/${student}/${file}`),
      '__MACOSX/._my class': '',
    }),
  });
  const gradesOf = (source: string) =>
    grade(`class "${source}" --exercises "${join(ROOT, 'exercises')}" --only ${ids.join(' ')} --format json`)
      .json()
      .students.map(({ student, exercises }) => ({
        student,
        grades: exercises.map(({ status, score }) => ({ status, score })),
      }));

  const expected = gradesOf(join(ROOT, 'submissions-example'));
  expect(expected.length).toBeGreaterThanOrEqual(8);
  expect(new Set(expected.flatMap(({ grades }) => grades.map(({ status }) => status)))).toEqual(
    new Set(['passed', 'failed', 'invalid', 'missing', 'ungraded']),
  );
  for (const source of ['clones', 'canvas.zip', 'moodle.zip', 'mac.zip'])
    expect(gradesOf(source), source).toEqual(expected);
});

test('the JSON of a class follows its schema', () => {
  const { grade } = scratchCourse({ 'class/one_1_7_03.sql': answer('wrong-both'), 'class/one_1_8_notes.pdf': '' });
  const schema = (name: string) => JSON.parse(readFileSync(join(ROOT, `schemas/${name}.schema.json`), 'utf8'));
  const validate = new Ajv({ schemas: [schema('report')], allowUnionTypes: true }).compile(schema('class-report'));
  const report = grade('class class --format json').json();
  expect(report).toMatchObject({
    students: [{ student: 'one', lmsId: '1' }],
    unplaced: [{ file: 'one_1_8_notes.pdf' }],
  });
  expect([validate(report), validate({ ...report, students: [{ student: 'one' }] })]).toEqual([true, false]);
});

test("sums up the four outcomes by the instructor's specs, and exits 0 though students fail", () => {
  const outcomes = ['correct', 'wrong-kind', 'wrong-values', 'wrong-both'];
  const { grade } = scratchCourse({
    ...Object.fromEntries(outcomes.map((name) => [`class/${name}/exercises/03-temporal/submission.sql`, answer(name)])),
    'class/wrong-both/exercises/03-temporal/spec.yaml': 'their own',
    'class/stray.sql': '',
    'roster.csv': `login;id\n${[...outcomes, 'absent'].map((login, id) => `${login};${id}\n`).join('')}`,
  });
  const { status, stdout } = grade('class class --roster roster.csv');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /both right +wrong kind +wrong values +both wrong +state grows +invalid +missing +ungraded\n +03-temporal +1 +1 +1 +1 +0 +0 +1 +0\n/,
  );
  expect(stdout).toMatch(/Commonest diagnoses\n +03-temporal\n +\d × /);
  expect(stdout).toContain('Handed in nothing\n  absent\n');
  expect(stdout).toContain("stray.sql: It is in no student's folder.");
});

test('writes no gradebook until each ungraded exercise has an override', () => {
  const { root, grade } = scratchCourse({
    'class/right_1_7_03.sql': answer('correct'),
    'class/twice_2_8_03.sql': answer('correct'),
    'class/twice_2_9_03-1.sql': answer('wrong-both'),
    'sheet.csv': 'Student,ID,Section,03-temporal (5)\nPoints Possible,,,100\nRight,1,A,\nTwice,2,A,\n',
    'overrides.csv': 'student,exercise,score\ntwice,03-temporal,7\n',
  });
  const command = 'class class --format canvas --sheet sheet.csv --output grades.csv';
  expect(grade(command)).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/twice, 03-temporal.*--overrides/s),
  });
  expect(existsSync(join(root, 'grades.csv'))).toBe(false);

  expect(grade(`${command} --overrides overrides.csv`).status).toBe(0);
  expect(readFileSync(join(root, 'grades.csv'), 'utf8')).toMatch(/\nRight,1,A,100\nTwice,2,A,70\n$/);
});

test('a regrade reuses what has not changed, and gives the bytes of a fresh run', { timeout: 180_000 }, () => {
  const files = doubling('01-a');
  const rubric = 'version: 1\nhidden: [{ name: from a file, csv: { readings: rows.csv }, kinds: [+I] }]';
  const { root, write, grade } = scratchCourse(
    doublingCourse(files, {
      'rubrics/01-a/rubric.yaml': rubric,
      'rubrics/01-a/rows.csv': 'n\n7\n',
      'class/half/a.sql': HALF_RIGHT,
      'class/narrow/a.sql': `${RIGHT} WHERE n <> 7`,
    }),
  );
  const run = (flags = '') => grade(`class class --format json ${flags}`, { cwd: 'course' }).stdout;
  const fresh = run('--no-cache');
  const folder = join(root, 'course/.cache/verdicts');
  expect(existsSync(folder)).toBe(false);
  expect(run()).toBe(fresh);

  // The file is replaced only after a verdict that it lacked.
  const kept = join(folder, readdirSync(folder).at(-1));
  const { ino } = statSync(kept);
  expect([run(), statSync(kept).ino]).toEqual([fresh, ino]);
  writeFileSync(kept, readFileSync(kept, 'latin1').replaceAll('failed', 'passed'), 'latin1');
  expect(run()).toBe(fresh);

  write('course/before.json', fresh);
  write('course/rubrics/01-a/rows.csv', 'n\n8\n');
  write('course/class/new/a.sql', RIGHT);
  const again = run('--since before.json');
  expect(again).toBe(run('--since before.json --no-cache'));
  expect(JSON.parse(again).students[1].exercises[0].rubric).not.toEqual(
    JSON.parse(fresh).students[1].exercises[0].rubric,
  );
});

test.each([
  ['--format gradescope', "one student's grade"],
  ['--format moodle', '--sheet'],
  ['--sheet sheet.csv', '--format canvas'],
  ['--only 03-temproal', 'Did you mean `03-temporal`?'],
  ['--format lti', '--roster'],
])('refuses %s', (flags, message) => {
  const { grade } = scratchCourse({ 'class/Only One_4_assignsubmission_file/03.sql': answer('correct') });
  expect(grade(`class class ${flags}`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test.skipIf(!process.getuid?.()).each([
  ['class class --roster roster.csv', 'roster.csv'],
  ['class class', 'class'],
  ['release out', 'exercises/03-temporal/README.md'],
])('%s blames the call where it may not read %s', (command, path) => {
  const files = { 'class/one/03.sql': '', 'roster.csv': '', 'exercises/03-temporal/README.md': '' };
  const { root, grade } = scratchCourse(files);
  chmodSync(join(root, path), 0);
  const result = grade(command);
  chmodSync(join(root, path), 0o700);
  expect(result).toMatchObject({ status: 2, stderr: `Cannot read ${path}: permission is denied.\n` });
});
