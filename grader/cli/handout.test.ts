import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pathsIn, under } from '../authoring/release/files.ts';
import { doubling, doublingCourse, HALF_RIGHT, HIDDEN, RIGHT } from './testing/doubling.ts';
import { scratchCourse } from './testing/run.ts';

function courseOf(...parts) {
  const { root, write, grade } = scratchCourse(doublingCourse(doubling('01-a'), ...parts));
  const read = (path) => readFileSync(join(root, path), 'utf8');
  return { root, write, read, run: grade, grade: (line) => grade(line, { cwd: 'course' }) };
}

const inExercise = (files) => under('exercises/01-a', files);
const refusal = (text) => ({ status: 2, stderr: expect.stringContaining(text) });

describe('what goes out', () => {
  test('is the README and what it links to, the spec and the starters', () => {
    const linked = ['a b.png', 'data/rows.csv', 'deep.txt', 'html.svg', 'more.md'];
    const strays = ['TA-NOTES.md', 'answer.txt', 'attempt.sql', 'commented.png', 'solution.md', 'submission (1).sql'];
    const { root, read, grade } = courseOf(
      inExercise({
        ...Object.fromEntries([...linked, ...strays].map((name) => [name, ''])),
        'more.md': '[deep][1]\n\n[1]: ./deep.txt#top',
        'README.md': `![](a%20b.png) <img src="html.svg"> <!-- <img src="commented.png"> --> \`[no](answer.txt)\`
[data](data/) [more](more.md) [one](solution.md) [two](../../rubrics/01-a/solution.sql) [three](linked.txt)`,
      }),
    );
    symlinkSync(join(root, 'course/rubrics/01-a/solution.sql'), join(root, 'course/exercises/01-a/linked.txt'));
    const { stdout } = grade('release ../out');
    expect(pathsIn(join(root, 'out/exercises/01-a'))).toEqual(
      ['README.md', ...linked, 'rubric.yaml', 'spec.yaml', 'submission.sql'].sort(),
    );
    expect(stdout.match(/(?<=Left exercises.01-a.).*(?= behind)/g)).toEqual([...strays, 'linked.txt'].sort());
    expect(read('out/exercises/01-a/README.md')).toContain('[more](more.md) one two three');
  });

  test.each([
    [`Accept this:\n\n    ${RIGHT.replace(' FROM', '\n    FROM')};`, 'a right answer'],
    [`<h2>${HIDDEN}</h2>`, 'the name of a hidden scenario'],
  ])('is refused where a linked file holds %j', (notes, what) => {
    const { grade } = courseOf(inExercise({ 'README.md': '[notes](notes.txt)', 'notes.txt': notes }));
    expect(grade('release ../out')).toMatchObject(refusal(`notes.txt holds ${what}`));
  });

  test('has as much of course.yaml as has been released', () => {
    const weeks = ['01-a', '02-b', '03-c'].map(
      (id, week) => `  ${9 - week}: { exercises: [${id}], due: 2027-02-12 23:59, late: { perDay: 10% } }`,
    );
    const course = ['version: 1', 'timeZone: Europe/Berlin', 'assignments:', ...weeks].join('\n');
    const { read, run, grade } = courseOf(doubling('02-b'), doubling('03-c'), { 'course.yaml': course });
    grade('release ../out --assignment 8');
    grade('release ../out --assignment 9');
    expect(read('out/course.yaml')).toContain('due: 2027-02-12T22:59:00.000Z');
    expect(run('list --assignment 7', { cwd: 'out' })).toMatchObject(refusal('Use one of: 9, 8.'));
  });
});

test.each([
  ['gradescope', 'out', 'students', 'out'],
  ['students', 'out', 'prairielearn', 'out'],
  ['students', 'out', 'gradescope', 'out/new/bundle'],
  ['prairielearn', 'out/bundle', 'classroom50', 'out'],
])('after a release for %s into %s, one for %s into %s is refused', (first, folder, second, other) => {
  const { grade } = courseOf();
  expect(grade(`release ../${folder} --for ${first}`).status).toBe(0);
  expect(grade(`release ../${other} --for ${second}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(new RegExp(first, 'i')),
  });
});

test('a release that fails part of the way changes nothing', () => {
  const { root, write, read, grade } = courseOf(doubling('02-b'));
  grade('release ../out --only 01-a');
  write('course/exercises/01-a/README.md', 'Revised');
  rmSync(join(root, 'out/tsconfig.json'));
  mkdirSync(join(root, 'out/tsconfig.json'));
  const contents = () => [
    readdirSync(join(root, 'out'), { recursive: true }).sort(),
    read('out/exercises/01-a/README.md'),
  ];
  const before = contents();
  expect(grade('release ../out')).toMatchObject(refusal('tsconfig.json is a folder'));
  expect(contents()).toEqual(before);
});

test("Classroom 50's bundle for one assignment grades no other", () => {
  const course = 'version: 1\nassignments: { one: { exercises: [01-a] }, two: { exercises: [02-b] } }';
  const { root, grade } = courseOf(doubling('02-b'), { 'course.yaml': course });
  for (const name of ['one', 'two']) grade(`release ../out --for classroom50 --assignment ${name}`);
  expect(['01-a', '02-b'].map((id) => existsSync(join(root, 'out/exercises', id, 'spec.yaml')))).toEqual([false, true]);
});

test('a starter that was ever released earns nothing, at home or in the class', () => {
  const { write, run, grade } = courseOf(doubling('01-a', HALF_RIGHT));
  grade('release ../out');
  const [own] = run('01-a --format json', { cwd: 'out' }).json().exercises;
  expect(own).toMatchObject({ status: 'failed', score: 0, checks: { changelog: { status: 'passed', score: 0 } } });

  write('course/exercises/01-a/submission.sql', 'SELECT 0 AS doubled FROM readings');
  write('class/commented/01-a.sql', `-- Mine.\n${HALF_RIGHT};`);
  write('class/own/01-a.sql', 'SELECT n + 1 AS doubled FROM readings');
  write('class/untouched/01-a.sql', `${HALF_RIGHT}\r\n`);
  const { students } = grade('class ../class --format json').json();
  expect(students.map(({ exercises: [{ status, score }] }) => `${status} ${score}`)).toEqual([
    'failed 0',
    'failed 4',
    'missing 0',
  ]);
});

test('an exercise whose rubric is lost is not weighed otherwise', () => {
  const { root, grade } = courseOf(doubling('02-b'));
  rmSync(join(root, 'course/rubrics/02-b/rubric.yaml'));
  expect(grade('02-b')).toMatchObject(refusal('02-b has no rubric'));
});
