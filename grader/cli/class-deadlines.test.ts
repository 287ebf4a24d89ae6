// From the checks' score to the final grade: overrides, times, extensions and deductions.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { withDownload } from '../gradebook/download/download.ts';
import { inDigits } from '../gradebook/lms/moodle-time.ts';
import { inside } from '../gradebook/testing/downloads.ts';
import { gradeClassOf, worth } from './testing/class.ts';

const COURSE = `version: 1
timeZone: Europe/Berlin
assignments:
  week-1: { title: Basics, exercises: [01-count, 02-join], due: 2027-02-12 23:59, late: { perDay: 10%, grace: 15min, until: 5d } }
  week-2: { exercises: [03-temporal] }`;
const ONE = inside('download/one', { '01.sql': worth(10), '02.sql': worth(5) });

const csv =
  (name, header) =>
  (...rows) => ({ [`${name}.csv`]: [header, ...rows].join('\n') });
const [times, extensions] = [csv('times', 'student,time'), csv('extensions', 'student,assignment,due')];
const [overrides, roster] = [csv('overrides', 'student;exercise;score'), csv('roster', 'login,group')];
const grade = (files, flags = {}) =>
  gradeClassOf({ 'course.yaml': COURSE, ...files }, { assignment: 'week-1', ...flags });
const finals = async (files, flags) => (await grade(files, flags)).each(({ final }) => final);
const reportOf = async (files, flags) => (await grade({ ...ONE, ...files }, flags)).each((student) => student).one;

describe('a late hand-in', () => {
  test.each([
    ['2027-02-13 00:14', 15],
    ['2027-02-13 00:14:01', 13],
    ['2027-02-12T23:10:00Z', 15],
    ['2027-02-13 23:59', 13],
    ['2027-02-14 00:00', 11],
    ['2027-02-17 23:59', 5],
    ['2027-02-18 00:00', 0],
  ])('at %s has %d of its 15 points left', async (time, final) => {
    expect(await reportOf(times(`one,${time}`))).toMatchObject({ score: 15, maxScore: 20, final });
  });

  test('is told why, and never goes below 0', async () => {
    expect(await reportOf({ ...times('one,2027-02-14 12:00'), ...overrides('one;1;0', 'one;2;1.25') })).toMatchObject({
      score: 1.25,
      final: 0,
      handedIn: '2027-02-14T11:00:00.000Z',
      deductions: [
        { points: 1.25, reason: expect.stringMatching(/2 days late: at 2027-02-14 12:00.*10% of 20 points/) },
      ],
    });
  });

  test('counts from an extension for this assignment', async () => {
    const withExtension = async (row) =>
      (await reportOf({ ...times('one,2027-02-20 10:00'), ...extensions(row) })).final;
    const rows = ['one,week-1,2027-02-20', 'ONE,Basics,2027-02-19 12:00', 'one,week-2,2027-02-20'];
    expect([await withExtension(rows[0]), await withExtension(rows[1]), await withExtension(rows[2])]).toEqual([
      15, 13, 0,
    ]);
  });

  test('is never due sooner for an extension', async () => {
    expect((await reportOf({ ...times('one,2027-02-12 10:00'), ...extensions('one,week-1,2027-02-10') })).final).toBe(
      15,
    );
  });

  test('costs nothing where no time is known, or no assignment is named, and the summary says so', async () => {
    const { said, each } = await grade({
      'download/one_LATE_1_9_01.sql': worth(10),
      'download/two_2_8_01.sql': worth(10),
    });
    expect(each(({ final }) => final)).toEqual({ one: 10, two: 10 });
    expect(said).toMatch(/Canvas marks these LATE: one\. No time .*\n.*for 1 student whom Canvas does not mark late/);
    expect((await grade(ONE)).said).toContain('No time of hand-in is known, so nothing is deducted, for: one.');
    expect((await grade(ONE, { assignment: undefined })).said).toContain('as in --assignment week-1');
  });

  test('is as late for a team-mate, but a second copy is not', async () => {
    const pair = { ...ONE, ...roster('one,A', 'two,A') };
    for (const who of ['one', 'two', 'A'])
      expect(await finals({ ...pair, ...times(`${who},2027-02-13 12:00`) })).toEqual({ one: 13, two: 13 });
    const both = times('one,2027-02-12 12:00', 'two,2027-02-13 12:00');
    expect(await finals({ ...pair, ...both, 'download/two/01.sql': worth(10) })).toEqual({ one: 15, two: 15 });
  });

  test('in a clone is timed by the last commit to the answer, unless the clone lacks that commit', async () => {
    const prepare = (root) => {
      const cwd = join(root, 'download/one');
      const git = (line, date = '') =>
        execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.edu', ...line.split(' ')], {
          cwd,
          env: { ...process.env, GIT_COMMITTER_DATE: date },
          stdio: 'pipe',
        });
      for (const line of ['init', 'add .', 'commit -m answers']) git(line, '2027-02-13T12:00:00Z');
      writeFileSync(join(cwd, 'README.md'), 'later');
      for (const line of ['add .', 'commit -m later']) git(line, '2027-03-01T12:00:00Z');
      git('clone --no-local --depth 1 . ../shallow');
    };
    expect(await finals(ONE, { prepare })).toEqual({ one: 13, shallow: 15 });
  });

  test.each([
    [times('one,2/3/2027 10:00'), 'times.csv:2: `2/3/2027 10:00` does not name one time'],
    [times('oen,2027-02-13 12:00'), 'times.csv:2: there is no student "oen"'],
    [
      { ...times('one,2027-02-13 12:00'), ...extensions('oen,week-1,2027-03-01') },
      'extensions.csv:2: there is no student "oen"',
    ],
    [extensions('one,week-9,2027-03-01'), 'Use one of: week-1, week-2'],
    [csv('extensions', 'student,due')('one,2027-03-01'), 'needs the header student,assignment,due'],
  ])('stops at %j', async (files, message) => {
    expect(await grade({ ...ONE, ...files })).toMatchObject({ status: 2, said: expect.stringContaining(message) });
  });
});

test.each([
  'Freitag, 12. Februar 2027, 23:58',
  'vendredi 12 février 2027, 23:58',
  'viernes, 12 de febrero de 2027, 23:58',
  'piątek, 12 lutego 2027, 23:58',
  '2027年 02月 12日(金曜日) 23:58',
])("reads Moodle's %s", (text) => expect(inDigits(text)).toMatch(/^2027-0?2-12 23:58$/));

describe('an override', () => {
  test.each([
    ['7,5', { score: 17.5, maxScore: 20 }],
    ['+2', { score: 17, maxScore: 20 }],
    ["'+2", { score: 17, maxScore: 20 }],
    ['−0.1', { score: 14.9, final: 14.9 }],
    ['+9', { score: 20 }],
    ['-9', { score: 10 }],
    ['ex', { score: 10, maxScore: 10, exercises: [{}, { excused: true }] }],
    ['', { score: 15 }],
  ])('of %s, on 5 points', async (score, expected) => {
    expect(await reportOf(overrides(`one;02;${score}`, 'nobody;03;1'))).toMatchObject(expected);
  });

  test('that excuses an exercise also makes each late day cheaper', async () => {
    expect((await reportOf({ ...overrides('one;2;EX'), ...times('one,2027-02-13 12:00') })).final).toBe(9);
  });

  test('settles what is ungraded, unless it builds on what was earned', async () => {
    const withScore = (score) =>
      grade({ 'download/one/01.sql': worth(10), 'download/one/ex2.pdf': '', ...overrides(`one;2;${score}`) });
    const results = [await withScore('3'), await withScore('EX'), await withScore('+2')];
    expect(results.map(({ status, each }) => [status, each(({ final }) => final).one])).toEqual([
      [0, 13],
      [0, 10],
      [3, null],
    ]);
  });

  test.each([
    [['late;01-count;7'], 'overrides.csv:2: there is no student "late"'],
    [['one;01-cuont;7'], 'Did you mean `01-count`?'],
    [['one;1;11'], 'Give 0 to 10'],
    [['one;1;0.125'], 'at most two decimals'],
    [['one;1;7', 'one;1;8'], 'line 2 gives one another score'],
    [['one;1;+1', 'one;1;+1'], 'line 2 gives one another score'],
  ])('is refused: %j', async (rows, message) => {
    expect(await grade({ ...ONE, ...overrides(...rows) })).toMatchObject({
      status: 2,
      said: expect.stringContaining(message),
    });
  });
});

describe('feedback', () => {
  const write = async (files) => {
    const { root, said } = await grade(files, { feedback: 'pages' });
    const read = (entries) =>
      Promise.all(entries.map(async (entry) => [entry.path.join('/'), String(await entry.read())]));
    const zipped = Object.fromEntries(await withDownload(join(root, 'pages/feedback.zip'), read));
    return {
      said,
      zipped,
      names: readdirSync(join(root, 'pages')),
      page: (name) => readFileSync(join(root, 'pages', name), 'utf8'),
    };
  };

  test("has each student's own code and deduction, under names that Canvas takes back", async () => {
    const download = inside('download', { 'first_1_91_01.sql': worth(10), 'team_7_LATE_2_92_01.sql': worth(4) });
    const people = {
      'roster.csv': 'login,id,group\n../first,1,\nsecond,2,B\nthird,3,B',
      ...times('2,2027-02-13 12:00'),
    };
    const { names, page, zipped, said } = await write({ ...download, ...people });
    expect(names).toEqual(['-.-first.html', 'feedback.zip', 'second.html', 'third.html']);
    expect(zipped).toEqual({
      'first_1_91_feedback.html': page(names[0]),
      'team-7_2_92_feedback.html': page('second.html'),
    });
    expect(page('third.html')).toMatch(/<noscript>.*Your grade: 2\/20.*1 day late.*SELECT 4 FROM t.*<\/noscript>/s);
    for (const other of [worth(10), '"second"', '../first']) expect(page('third.html')).not.toContain(other);
    expect(said).toContain('who sent no file of their own: third.');
  });

  test("for a Moodle group holds nothing that is one member's alone", async () => {
    const files = { 'download/Blue_5_assignsubmission_file/01.sql': worth(4), ...roster('ailing,Blue', 'other,Blue') };
    const { zipped, page } = await write({
      ...files,
      'overrides.csv': 'student,exercise,score,comment\nailing,2,EX,In hospital',
    });
    expect(Object.keys(zipped)).toEqual(['Blue_5_assignsubmission_file/feedback.html']);
    expect(Object.values(zipped)[0]).not.toMatch(/hospital|ailing/);
    expect(page('ailing.html')).toContain('In hospital');
  });
});

describe('a regrade', () => {
  test('names each cause, and finds a student whom a roster has renamed', async () => {
    const download = (points) => inside('download', { 'doe_7_91_01.sql': worth(points), 'doe_7_92_02.sql': worth(5) });
    const { text } = await grade(download(4));
    const files = {
      ...download(9),
      'since.json': `\ufeff${text}`,
      'roster.csv': 'login,id\nd,7',
      ...overrides('d;2;+1'),
    };
    const { each, said } = await grade(files);
    expect(each((student) => student).d).toMatchObject({
      finalWas: 9,
      exercises: [
        { was: 4, changed: ['answer'] },
        { was: 5, changed: ['override'] },
      ],
    });
    expect(said).toContain('d, 01-count: from 4 to 9, because the answer changed');
  });

  test('blames the grader where nothing else differs', async () => {
    const earlier = JSON.parse((await grade(ONE)).text);
    earlier.students[0].exercises[1].score = null;
    expect((await grade({ ...ONE, 'since.json': JSON.stringify(earlier) })).said).toContain(
      'from ungraded to 5, because the grader changed',
    );
  });

  test.each(['student,score', 'null', '{"version":1,"exercises":[]}', '{"version":2,"students":[]}'])(
    'refuses %s',
    async (text) => {
      expect(await grade({ ...ONE, 'since.json': text })).toMatchObject({
        status: 2,
        said: expect.stringMatching(/^since.json is/),
      });
    },
  );
});
