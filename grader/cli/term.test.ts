// Three weeks of a term, through the real command. Each week's sheet goes back into the LMS, as an instructor's would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { expect, test } from 'vitest';
import { withDownload } from '../gradebook/download/download.ts';
import { zipped } from '../gradebook/testing/downloads.ts';
import { doubling, doublingCourse, HALF_RIGHT, HIDDEN, RIGHT } from './testing/doubling.ts';
import { scratchCourse } from './testing/run.ts';

const COURSE = `version: 1
timeZone: Europe/Berlin
assignments:
  week-1: { title: Week 1, exercises: [01-a], due: 2027-02-05 23:59, late: { perDay: 10%, grace: 15min, until: 5d } }
  week-2: { title: Week 2, exercises: [02-b, 03-c], due: 2027-02-12 23:59, late: { perDay: 10% } }
  week-3: { title: Week 3, exercises: [04-d], due: 2027-02-19 23:59, late: { perDay: 10% } }`;

const NAMES = ['Always Right', 'Often Late', 'Pair Sender', 'Pair Mate', 'Seldom Here'];
const ROSTER = `login,lms_id,name,group\n${NAMES.map((name, at) => `s${at},${100 + at},${name},${/Pair/.test(name) ? 'Blue' : ''}\n`).join('')}`;

/** By week and student: the day of February at whose noon they handed in, and their files. */
const HAND_INS = {
  1: {
    0: [4, { 'a.sql': RIGHT }],
    1: [7, { 'ex.txt': RIGHT }],
    2: [5, { 'a.sql': HALF_RIGHT }],
    4: [5, { 'a.sql': RIGHT }],
  },
  2: {
    0: [12, { '02.sql': RIGHT, '03.sql': RIGHT }],
    1: [15, { '02.sql': RIGHT, '03.sql': HALF_RIGHT }],
    2: [13, { '02.sql': RIGHT, '03.sql': RIGHT }],
  },
  3: { 0: [19, { 'd.sql': RIGHT }], 1: [19, { 'd.sql': `${RIGHT} WHERE n > 0` }], 2: [18, { 'd.sql': HALF_RIGHT }] },
};

const sent = (week) => Object.entries(HAND_INS[week]).map(([at, [day, files]]) => ({ at: Number(at), day, files }));

/** Each keeps `grades[week][student]`, and knows what the instructor downloads. */
const LMS = {
  canvas: {
    fileName: (at, file, index) =>
      `${NAMES[at].toLowerCase().split(' ').reverse().join('')}_${100 + at}_${9000 + 10 * at + index}_${file}`,
    sheet: (_, grades) => [
      ['Student', 'ID', 'Section', 'Week 1 (1)', 'Week 2 (2)', 'Week 3 (3)'],
      ['    Points Possible', '', '', '100.00', '100.00', '100.00'],
      ...NAMES.map((name, at) => [
        name.split(' ').reverse().join(', '),
        100 + at,
        'A',
        ...[1, 2, 3].map((week) => grades[week][at]),
      ]),
    ],
    imported: (rows) => Object.fromEntries([1, 2, 3].map((week) => [week, rows.slice(2).map((row) => row[2 + week])])),
    flags: '--times times.csv',
    feedback: /^[a-z]+_10\d_90\d\d_feedback\.html$/,
  },
  moodle: {
    // A participant's number is not their user id, and differs from one assignment to the next.
    fileName: (at, file, _, week) => `${NAMES[at]}_${100 * week + 4 - at}_assignsubmission_file/${file}`,
    sheet: (week, grades) => [
      ['Identifier', 'Full name', 'Grade', 'Maximum grade', 'Last modified (submission)', 'Feedback comments'],
      ...NAMES.map((name, at) => {
        const [day] = HAND_INS[week][at] ?? [];
        const when =
          day && `${new Date(2027, 1, day).toLocaleString('en', { weekday: 'long' })}, ${day} February 2027, 12:00 PM`;
        return [`Participant ${100 * week + 4 - at}`, name, grades[week][at], '100.00', when ?? '-', ''];
      }),
    ],
    imported: (rows, week) => ({ [week]: rows.slice(1).map((row) => row[2]) }),
    flags: '',
    feedback: /^[\w ]+_\d+_assignsubmission_file\/feedback\.html$/,
  },
};

test.each(Object.entries(LMS))('three weeks on %s', { timeout: 300_000 }, async (name, lms) => {
  const sheets = {
    'course.yaml': COURSE,
    'roster.csv': ROSTER,
    'extensions.csv': 'student,assignment,due\ns1,week-2,2027-02-15\n',
  };
  const { root, write, grade } = scratchCourse(
    doublingCourse(...['01-a', '02-b', '03-c', '04-d'].map((id) => doubling(id)), sheets),
  );
  const read = (path) => readFileSync(join(root, 'course', path), 'utf8');
  // The last student's grade for week 2 was entered by hand.
  const grades = { 1: ['', '', '', '', ''], 2: ['', '', '', '', '55.00'], 3: ['', '', '', '', ''] };

  async function run(week, flags) {
    const files = sent(week).flatMap(({ at, files }) =>
      Object.entries(files).map(([file, text], index) => [lms.fileName(at, file, index, week), text]),
    );
    write('course/download.zip', await zipped(Object.fromEntries(files)));
    write('course/sheet.csv', stringify(lms.sheet(week, grades)));
    write(
      'course/times.csv',
      stringify([['student', 'time'], ...sent(week).map(({ at, day }) => [`s${at}`, `2027-02-${day} 12:00`])]),
    );
    const sources = `--roster roster.csv --extensions extensions.csv --sheet sheet.csv ${lms.flags}`;
    const result = grade(`class download.zip --assignment week-${week} ${sources} ${flags}`, { cwd: 'course' });
    expect(result).toMatchObject({ status: 0, stderr: '' });
    return result.stdout;
  }
  async function enter(week, flags = '') {
    const summary = await run(week, `--format ${name} --output import.csv ${flags}`);
    Object.assign(grades, lms.imported(parse(read('import.csv')), week));
    return summary;
  }

  expect(await enter(1, '--feedback feedback')).toContain('fills 5 cells, changes 0 and leaves 0');
  expect(read('feedback/s1.html')).toContain('Handed in 2 days late');
  expect(read('feedback/s2.html')).not.toContain(HIDDEN);
  const zipPaths = await withDownload(join(root, 'course/feedback/feedback.zip'), async (all) =>
    all.map(({ path }) => path.join('/')),
  );
  expect(zipPaths).toEqual(Array(name === 'moodle' ? 5 : 4).fill(expect.stringMatching(lms.feedback)));

  expect(await enter(2)).toContain('fills 4 cells, changes 0 and leaves 1');
  await enter(3);
  expect(grades).toEqual({
    1: ['100', '80', '40', '40', '100'],
    2: ['100', '70', '90', '90', '55.00'],
    3: ['100', '0', '40', '40', ''],
  });

  // The instructor drops week 3's hidden scenario, and gives less for the kind alone.
  await run(3, '--format json --output before.json');
  write(
    'course/rubrics/04-d/rubric.yaml',
    'version: 1\nchecks: { changelog: { points: 3 }, convergence: { points: 7 } }',
  );
  const summary = await enter(3, '--since before.json');
  expect(summary).toContain('s1, 04-d: from 0 to 10, because the rubric changed');
  expect(summary).toMatch(
    /changes 3 and leaves 2.\nIt lowers 2 grades:\n.*Sender.*from 40 to 30\n.*Mate.*from 40 to 30\n/,
  );
  expect(grades).toMatchObject({ 1: ['100', '80', '40', '40', '100'], 3: ['100', '100', '30', '30', ''] });

  await run(3, '--format json --output after.json --since before.json');
  const after = JSON.parse(read('after.json'));
  expect(after.students.map(({ exercises: [{ was }] }) => was)).toEqual([undefined, 0, 4, 4, undefined]);
  const schemas = ['report', 'class-report'].map((file) =>
    JSON.parse(readFileSync(`schemas/${file}.schema.json`, 'utf8')),
  );
  expect(new Ajv({ schemas, strictTypes: false }).validate('class-report.schema.json', after)).toBe(true);
});
