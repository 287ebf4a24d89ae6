// Work goes to the right person or to nobody.
import { describe, expect, test } from 'vitest';
import { inside } from '../gradebook/testing/downloads.ts';
import { gradeClassOf, worth } from './testing/class.ts';

const ONLY = { only: ['03-temporal'] };
const grade = (download, files = {}, flags = {}) =>
  gradeClassOf({ ...inside('download', download), ...files }, { ...ONLY, ...flags });
const outcome = ({ exercises: [{ status, score }] }) => (['missing', 'ungraded'].includes(status) ? status : score);
const roster = (...lines) => ({ 'roster.csv': lines.join('\n') });
const ROSTER = roster('login,lms_id,name', 'one,101,Student One', 'two,102,Student Two');

describe('clones', () => {
  const clones = (...names) =>
    Object.fromEntries(names.map((name, index) => [`${name}/exercises/03-temporal/submission.sql`, worth(index + 1)]));

  test.each([
    [['sql-jo-ann', 'sql-bob'], 'ann bob', { ann: 'missing', bob: 2, 'jo-ann': 1 }],
    [['sql-jo-ann', 'sql-bob'], 'joann bob', { joann: 'missing', bob: 2, 'jo-ann': 1 }],
    [['sql-jo-ann', 'sql-zed'], 'ann', { ann: 'missing', 'jo-ann': 1, zed: 2 }],
    [['sql-jo-ann', 'sql-jo-bob'], 'ann jo-ann jo-bob', { ann: 'missing', 'jo-ann': 1, 'jo-bob': 2 }],
    [['my-sql-Ann', 'my-sql-bob', 'template'], 'ann bob', { ann: 1, bob: 2, template: 3 }],
    [['sql-jo-ann'], 'ann', { ann: 'missing', 'sql-jo-ann': 1 }],
    [['week-3-ann'], 'ann', { ann: 1 }],
  ])('%j, with the logins %s', async (names, logins, expected) => {
    expect((await grade(clones(...names), roster('login', ...logins.split(' ')))).each(outcome)).toEqual(expected);
  });
});

describe('a roster', () => {
  test('gives ids, adds who handed in nothing, and names who is not on it', async () => {
    const files = roster('GitHub username,LMS id,Name', 'early,11,Early Bird', 'absent,12,');
    const { each, said } = await grade({ 'Early/a.sql': worth(1), 'visitor/a.sql': worth(2) }, files);
    expect(each(({ lmsId, name }) => [lmsId, name].join())).toEqual({
      absent: '12,',
      early: '11,Early Bird',
      visitor: ',',
    });
    expect(said).toContain('Not on the roster, and graded all the same:\n  visitor\n');
  });

  test("never takes a user's id for another's participant number, or a namesake for a student", async () => {
    const moodle = await grade({ 'Student One_102_assignsubmission_file/a.sql': worth(1) }, ROSTER);
    expect(moodle.each(outcome)).toEqual({ one: 1, two: 'missing' });
    const canvas = await grade({ 'onestudent_101_9_a.sql': worth(1), 'twostudent_555_8_a.sql': worth(2) }, ROSTER);
    expect(canvas.each(outcome)).toEqual({ one: 1, two: 'missing', twostudent: 2 });
  });

  test('may have bytes that are not UTF-8 in a column that is not used', async () => {
    const latin = (header) => ({ 'roster.csv': Buffer.from(`${header}\none,Köln`, 'latin1') });
    expect((await grade({ 'one/a.sql': worth(1) }, latin('login,town'))).status).toBe(0);
    expect((await grade({ 'one/a.sql': worth(1) }, latin('login,name'))).said).toMatch(/roster.csv:2:.*as UTF-8/);
  });

  test.each([
    [['a,b', '1,2'], 'no column of logins'],
    [['login,id', 'a,1', 'b,1'], 'roster.csv:3: the id 1 is on line 2 too'],
    [['login,id', 'a,1.23E+11'], 'a spreadsheet rounded'],
  ])('refuses %j', async (lines, message) => {
    expect(await grade({ 'one/a.sql': '' }, roster(...lines))).toMatchObject({
      status: 2,
      said: expect.stringContaining(message),
    });
  });
});

describe('a group', () => {
  const GROUPS = roster(
    'login,lms_id,group',
    'one,101,Team 102',
    'two,102,',
    'three,103,Team 102',
    'four,104,-',
    'five,105,-',
  );
  const SHARED = { one: 7, three: 7, two: 'missing', four: 'missing', five: 'missing' };

  test.each([
    'one/a.sql',
    'Team 102/a.sql',
    'sql-team-102/exercises/03-temporal/submission.sql',
    'team102_103_9001_a.sql',
    'team_102_101_9001_a.sql',
    'Team 102_102_assignsubmission_file/a.sql',
  ])('shares %s', async (path) => expect((await grade({ [path]: worth(7) }, GROUPS)).each(outcome)).toEqual(SHARED));

  test('waits for the instructor where two members disagree, but not for a copy or a PDF', async () => {
    const withMate = async (files) => (await grade({ 'one/a.sql': worth(7), ...files }, GROUPS)).each(outcome);
    expect(await withMate({ 'three/b.sql': `${worth(7)}\n` })).toEqual(SHARED);
    expect(await withMate({ 'three/report.pdf': '' })).toEqual(SHARED);
    expect(await withMate({ 'three/a.sql': worth(8) })).toEqual({ ...SHARED, one: 'ungraded', three: 'ungraded' });
  });

  test('is never taken for the student who has its number', async () => {
    const moodle = await grade({ 'Blue_102_assignsubmission_file/a.sql': worth(7) }, ROSTER);
    expect(moodle.each(outcome)).toEqual({ Blue: 7, one: 'missing', two: 'missing' });
    const canvas = await grade({ 'team_102_101_9001_a.sql': worth(7) }, ROSTER);
    expect(canvas).toMatchObject({ status: 2, said: expect.stringContaining('for the group team_102') });
  });

  test.each([
    ['Blue', 'missing'],
    ['Team Rocket', 'missing'],
    ['Student Two', 7],
  ])('and the folder of %s are told apart by a roster without names', async (name, expected) => {
    const { each } = await grade(
      { [`${name}_102_assignsubmission_file/a.sql`]: worth(7) },
      roster('login,id', 'two,102'),
    );
    expect(each(outcome).two).toBe(expected);
  });

  test('that the roster lacks is pointed out', async () => {
    expect((await grade({ 'blue_101_9001_a.sql': worth(7) }, ROSTER)).said).toContain('blue may be a group');
  });
});

test.each([
  [{ 'onestudent_101_9001_102_a.sql': '' }, ROSTER],
  [{ 'one_101_9001_03_temporal.sql': '' }, {}],
  [{ 'one101_question_55_9001_a.sql': '' }, {}],
  [{ 'one_101_9001_20271234_a.sql': '', 'other_7_9002_a.sql': '' }, {}],
])("a number in a student's own file name is no id: %j", async (download, files) => {
  expect((await grade(download, files)).each(({ lmsId }) => lmsId).one).toBe('101');
});

test.each([
  [ROSTER, {}],
  [{}, { format: 'lti' }],
])('an anonymous download is graded for nobody', async (files, flags) => {
  const result = await grade({ 'LATE_anon_Xk4pQ_102_03_temporal.sql': worth(7) }, files, flags);
  expect(result).toMatchObject({ status: 2, said: expect.stringContaining('anonymous Canvas download') });
});

test("a file or a damaged archive with a student's name is theirs", async () => {
  const { each } = await grade({ 'one.sql': worth(7), 'two.tar.gz': 'x', 'three.sql': worth(1) }, ROSTER);
  expect(each(outcome)).toEqual({ one: 7, two: 'ungraded' });
});

test('a participant number is never the userId of an LTI score', async () => {
  const download = { 'Student One_101_assignsubmission_file/a.sql': worth(7) };
  for (const files of [{}, ROSTER]) expect((await grade(download, files, { format: 'lti' })).status).toBe(2);
  const { text } = await grade(download, roster('login,id,name', 'one,7,Student One', 'two,8,'), { format: 'lti' });
  expect(JSON.parse(text)).toMatchObject([{ userId: '7', scoreGiven: 7 }]);
});

describe("Gradescope's export", () => {
  const folders = { 'export/submission_1/a.sql': worth(1), 'export/submission_2/a.sql': worth(2) };
  const metadata = `---
submission_1:
  :submitters:
  - :name: Two
    :sid: '102'
  - :name: Three
    :sid:
    :email: three@example.edu
  :created_at: 2027-02-12 22:00:00.861687000 Z
  :results:
    output: |-
      submission_2: [
  :history:
  - :created_at: 2027-02-01 10:00:00.000000000 Z
submission_2:
  :submitters:
  - :name: Student One
    :email: one@example.edu
`;
  const people = roster('login,id,name,email', 'one,101,Student One,', 'two,102,,', 'three,103,,Three@example.edu');

  test('gives each submitter the hand-in and its time', async () => {
    const { text } = await grade({ ...folders, 'export/submission_metadata.yml': metadata }, people, { format: 'lti' });
    const submission = { submittedAt: '2027-02-12T22:00:00.861Z' };
    expect(JSON.parse(text)).toMatchObject([
      { userId: '101', scoreGiven: 2 },
      { userId: '103', scoreGiven: 1, submission },
      { userId: '102', scoreGiven: 1, submission },
    ]);
  });

  test('without its metadata, says why nobody can be found', async () => {
    expect(await grade(folders, people)).toMatchObject({ status: 2, said: expect.stringContaining('Gradescope') });
  });
});
