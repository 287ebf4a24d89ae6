import { describe, expect, test } from 'vitest';
import { annotations } from './annotations.ts';
import { classroomReport } from './classroom.ts';
import { classroom50Report } from './classroom50.ts';
import { csvClassReport, csvReport } from './csv.ts';
import { gradescopeReport } from './gradescope.ts';
import { junitClassReport, junitReport } from './junit.ts';
import { ltiClassReport, ltiReport } from './lti.ts';
import { markdownReport } from './markdown.ts';
import { prairieLearnReport } from './prairielearn.ts';
import { classOf, failed, passed, report, stopped, student } from './testing/reports.ts';

const NOW = new Date('2026-03-01T10:00:00.250Z');
const CANVAS = 'https://canvas.instructure.com/lti/submission';
const graded = report(passed('01'), failed('02'), stopped('03', 'invalid'));
const partlyGraded = report(failed('02'), stopped('04', 'ungraded'));
const overridden = report({ ...failed('02'), score: 7, overridden: true });
const wordy = report(
  ...Array.from({ length: 60 }, (_, n) =>
    failed(`e${n}`, [{ code: 'long', message: '語語語語語語語語語\n'.repeat(600) }]),
  ),
);
const pick = (tests, ...keys) => tests.map((entry) => keys.map((key) => entry[key]));

describe('classroom', () => {
  const read = (input) => JSON.parse(Buffer.from(classroomReport(input), 'base64').toString());

  test('has a test for each check, with every field that the reporter prints', () => {
    const result = read(graded);
    expect(result).toMatchObject({ version: 1, status: 'fail', max_score: 30 });
    expect(pick(result.tests, 'name', 'status', 'score', 'line_no')).toEqual([
      ['01: changelog', 'pass', 4, 0],
      ['01: convergence', 'pass', 6, 0],
      ['02: changelog', 'pass', 4, 0],
      ['02: convergence', 'fail', 0, 2],
      ['03: changelog', 'error', 0, 3],
      ['03: convergence', 'error', 0, 3],
    ]);
    expect(result.tests[3].test_code).toMatch(/x is counted twice.*clicks/s);
  });

  test('keeps an ungraded exercise in the maximum', () => {
    expect(read(partlyGraded)).toMatchObject({ max_score: 20, pending: 10 });
    expect(read(partlyGraded).tests[2].message).toContain('ask your instructor to grade it');
  });

  test("adds up to the instructor's score", () => {
    expect(pick(read(overridden).tests, 'score').flat()).toEqual([0, 0, 7]);
  });

  test('fits in an environment variable', () => {
    expect(classroomReport(wordy).length).toBeLessThan(128 * 1024 - 'GRADE_RESULTS='.length);
    expect(read(wordy).tests).toHaveLength(120);
  });
});

test('classroom50 takes its identity from the runner, and keeps an ungraded check in the maximum', () => {
  const env = {
    CLASSROOM: 'sql',
    ASSIGNMENT: 'streams',
    OWNER: 'all-right',
    SUBMISSION_TAG: 'submit/1',
    COMMIT_URL: 'c',
    RELEASE_URL: 'r',
  };
  const { tests, ...head } = JSON.parse(classroom50Report(partlyGraded, env, NOW));
  expect(head).toEqual({
    schema: 'classroom50/result/v1',
    classroom: 'sql',
    assignment: 'streams',
    assignment_type: 'individual',
    owner: 'all-right',
    submission: 'submit/1',
    commit: 'c',
    release: 'r',
    review: 'c',
    datetime: '2026-03-01T10:00:00Z',
    score: 4,
    'max-score': 20,
  });
  expect(pick(tests, 'passed', 'score', 'max-score')).toEqual([
    [true, 4, 4],
    [false, 0, 6],
    [false, 0, 4],
    [false, 0, 6],
  ]);
});

test('gradescope is all text, and gives an ungraded check no score', () => {
  const results = JSON.parse(gradescopeReport(partlyGraded));
  expect(results).toMatchObject({ score: 4, output_format: 'text', test_name_format: 'text' });
  expect(pick(results.tests, 'score', 'max_score', 'status', 'output_format')).toEqual([
    [4, 4, 'passed', 'text'],
    [0, 6, 'failed', 'text'],
    [undefined, 4, undefined, 'text'],
    [undefined, 6, undefined, 'text'],
  ]);
  const { score, tests, output } = JSON.parse(gradescopeReport(report(stopped('04', 'ungraded'))));
  expect([score, tests, output]).toEqual([undefined, [], expect.stringContaining('ask your instructor to grade it')]);
});

describe('prairielearn', () => {
  test('scores from 0 to 1', () => {
    const results = JSON.parse(prairieLearnReport(report(failed('02'))));
    expect(results).toMatchObject({ gradable: true, score: 0.4 });
    expect(pick(results.tests, 'points', 'max_points')).toEqual([
      [4, 4],
      [0, 6],
    ]);
  });

  test.each(['invalid', 'missing', 'ungraded'] as const)('costs no attempt when %s', (status) => {
    const results = JSON.parse(prairieLearnReport(report(stopped('03', status))));
    expect(results).toEqual({
      gradable: false,
      format_errors: [expect.stringMatching(/^03: /)],
      output: expect.stringContaining(`It is ${status}.`),
    });
  });

  test('stays under 1 MB', () => {
    expect(Buffer.byteLength(prairieLearnReport(wordy))).toBeLessThanOrEqual(1_000_000);
  });
});

describe('lti', () => {
  test('is a score of Assignment and Grade Services', () => {
    expect(JSON.parse(ltiReport(report(failed('02')), '17', NOW))).toEqual({
      userId: '17',
      timestamp: '2026-03-01T10:00:00.250Z',
      activityProgress: 'Completed',
      gradingProgress: 'FullyGraded',
      scoreGiven: 4,
      scoreMaximum: 10,
      comment: '02: 4/10 (changelog passed, convergence failed)',
      [CANVAS]: { new_submission: false },
    });
  });

  test('waits for the instructor where something is ungraded', () => {
    const score = JSON.parse(ltiReport(partlyGraded, '17', NOW));
    expect([score.gradingProgress, score.scoreGiven]).toEqual(['PendingManual', undefined]);
    expect(score[CANVAS].preserve_score).toBe(true);
    expect(() => ltiClassReport(classOf(student('a', '1', stopped('04', 'ungraded'))), NOW)).toThrow('--overrides');
  });

  test("carries the final grade and the hand-in's time, and leaves alone whoever handed in nothing", () => {
    const [handedIn, deductions] = ['2026-02-27T23:30:00.000Z', [{ points: 1, reason: 'It was a day late.' }]];
    const late = { ...student('late', '1', passed('01')), final: 9, handedIn, deductions };
    const absent = student('absent', undefined, stopped('01', 'missing'));
    expect(JSON.parse(ltiClassReport(classOf(late, absent), NOW))).toMatchObject([
      {
        scoreGiven: 9,
        timestamp: NOW.toISOString(),
        comment: expect.stringContaining('a day late'),
        submission: { submittedAt: handedIn },
        [CANVAS]: { new_submission: false, submitted_at: handedIn },
      },
    ]);
  });

  test("needs each student's id", () => {
    expect(
      pick(JSON.parse(ltiClassReport(classOf(student('a', '1', passed('01'))), NOW)), 'userId', 'scoreGiven'),
    ).toEqual([['1', 10]]);
    expect(() => ltiClassReport(classOf(student('no-id', undefined, passed('01'))), NOW)).toThrow(/--roster.*no-id/s);
  });
});

test('csv keeps the checks apart, and leaves an ungraded score blank', () => {
  expect(csvReport(partlyGraded).split('\n')).toEqual([
    'exercise,status,score,max_score,changelog,changelog_score,convergence,convergence_score,state,state_score,overridden,diagnoses,pending',
    '02,failed,4,10,passed,4,failed,0,,,,counts-twice,0',
    '04,ungraded,,10,skipped,,skipped,,,,,,10',
    '',
  ]);
  expect(csvClassReport(classOf(student('a', '1', passed('01'))))).toContain(
    '\na,,1,01,passed,10,10,passed,4,passed,6,',
  );
});

test('junit tells a failure, an error and an ungraded check apart', () => {
  const xml = junitReport(report(...graded.exercises, stopped('04', 'ungraded')));
  expect(xml).toContain('<testsuites name="rowkind" tests="8" failures="1" errors="2">');
  expect(xml).toContain('<testcase classname="02" name="convergence"><failure message="x is counted twice.">');
  expect(xml).toContain('<testsuite name="04" tests="2" failures="0" errors="0" skipped="2">');
  expect(junitClassReport(classOf(student('a', '1', passed('01'))))).toContain(
    '<testcase classname="a.01" name="changelog">',
  );
});

test('markdown shows each check, and fits a release on GitHub', () => {
  expect(markdownReport(graded)).toContain('| 02 | ✗ failed | ✓ passed, 4/4 | ✗ failed, 0/6 | 4/10 |');
  expect(markdownReport(partlyGraded)).toContain('ask your instructor to grade it');
  expect(markdownReport(partlyGraded)).toContain('# Grade: 4/20\n\n10 points are pending');
  expect(Buffer.byteLength(markdownReport(wordy))).toBeLessThan(125_000);
});

test("annotations sit on the student's line, within GitHub's limits", () => {
  const paths = new Map([
    ['02', 'exercises/02/a,b.sql'],
    ['03', 'exercises/03/submission.sql'],
  ]);
  expect(annotations(graded, paths).map((line) => line.split('::')[1])).toEqual([
    'error file=exercises/02/a%2Cb.sql,line=2,title=02%3A convergence',
    'error file=exercises/03/submission.sql,line=3,col=8,title=03%3A invalid',
  ]);
  const lengths = annotations(wordy, paths).map((line) => decodeURIComponent(line.split('::')[2]).length);
  expect(lengths).toEqual(Array(10).fill(4096));
});
