import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCourse } from './testing/run.ts';

const COURSE = `version: 1
timeZone: Europe/Berlin
assignments:
  first: { exercises: [09-later] }
  second: { exercises: [03-temporal], title: Time, due: 2027-02-12 23:59 }
`;

function twoWeeks(course = COURSE) {
  const scratch = scratchCourse({ 'course.yaml': course });
  for (const id of ['01-extra', '09-later']) {
    cpSync(join(scratch.root, 'exercises/03-temporal'), join(scratch.root, 'exercises', id), { recursive: true });
  }
  return scratch;
}

test('grade and list follow the order of study, or take one assignment', () => {
  const { grade } = twoWeeks();
  const idsIn = (line, options) =>
    grade(`${line} --format json`, options)
      .json()
      .exercises.map(({ id }) => id);
  expect(idsIn('exercises')).toEqual(['09-later', '03-temporal', '01-extra']);
  expect(idsIn('--assignment second', { cwd: 'exercises/09-later' })).toEqual(['03-temporal']);
  expect(grade('list').stdout).toMatch(
    /^first\n09-later .*\n\nsecond: Time, due 2027-02-12 23:59 Europe.Berlin\n03-temporal .*\n\nIn no assignment\n01-extra/,
  );
  expect(grade('list --assignment first').stdout.match(/^\d\d-\w+/gm)).toEqual(['09-later']);
});

test.each([
  ['--assignment third', 'There is no assignment third. Use one of: first, second.'],
  ['release out --assignment first --only 9', 'not both'],
  ['03-temporal --assignment first', 'not both'],
])('grade %s is refused', (line, message) => {
  expect(twoWeeks().grade(line)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test('grade check finds a fault in course.yaml', () => {
  const { grade } = twoWeeks(COURSE.replace('09-later', '09-latter'));
  expect(grade('check')).toMatchObject({ status: 2, stderr: expect.stringContaining('course.yaml:4:24') });
});
