// Random classes, downloads and sheets, against a plain model of which cells may change.
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inside, tarred, zipped } from '../gradebook/testing/downloads.ts';
import { gradeClassOf, IDS, worth } from './testing/class.ts';

const WEEKS = { first: IDS.slice(0, 2), second: IDS.slice(2) };
const COURSE = `version: 1
assignments:
  first: { title: Week 1, exercises: [${WEEKS.first}] }
  second: { title: Week 10, exercises: [${WEEKS.second}] }`;

/** Logins that end in one another, and names that are alike. */
const PEOPLE = [
  ['ann', 'Ann Lee'],
  ['jo-ann', 'Jo Ann Lee'],
  ['joann', 'Lee Ann'],
  ['twin-1', 'Sam Twin'],
  ['twin-2', 'Sam Twin'],
  ['zoe', 'Zoë Groß'],
  ['wei', '张 伟'],
];

const oddText = fc.constantFrom(
  '',
  '7.00',
  '-2.00',
  '1,5',
  'A-',
  '=1+1',
  '+49',
  ' a ',
  '"q"',
  'a\r\nb',
  'e\u0301',
  '\t',
);
const answer = fc.option(fc.oneof(fc.integer({ min: 0, max: 10 }), fc.constant('starter')), {
  freq: 3,
  nil: undefined,
});
const person = fc.record({
  answers: fc.tuple(answer, answer, answer),
  packing: fc.constantFrom('loose', 'zip', 'tgz'),
  withNotes: fc.boolean(),
  cells: fc.tuple(oddText, oddText, oddText),
  excused: fc.integer({ min: 0, max: 7 }).map((die) => die === 0),
});
const term = fc.record({
  people: fc.array(person, { minLength: PEOPLE.length, maxLength: PEOPLE.length }),
  ids: fc.shuffledSubarray([1, 2, 3, 10, 11, 12, 101, 102], { minLength: PEOPLE.length, maxLength: PEOPLE.length }),
  pair: fc.shuffledSubarray([...PEOPLE.keys()], { maxLength: 2 }),
  lms: fc.constantFrom('canvas', 'moodle'),
  cloned: fc.boolean(),
  week: fc.constantFrom('first', 'second'),
  possible: fc.constantFrom(7, 20, 100),
  lineEnd: fc.constantFrom('\n', '\r\n'),
});

async function filesOf({ login, name, id, answers, packing, withNotes }, { lms, cloned }) {
  const sent = IDS.map((exercise, index) => [exercise, answers[index]]).filter(([, points]) => points !== undefined);
  const path = (exercise) => (cloned ? `exercises/${exercise}/submission.sql` : `${exercise}.sql`);
  const own = Object.fromEntries(sent.map(([exercise, points]) => [path(exercise), worth(points)]));
  if (cloned) return inside(`streaming-sql-${login}`, { ...own, 'exercises/01-count/README.md': '' });
  if (sent.length === 0) return {};
  if (withNotes && sent.some(([, points]) => points !== 'starter')) own['notes.pdf'] = '%PDF-1.7';
  const packed = {
    loose: own,
    zip: { '7_work.zip': await zipped(own) },
    tgz: { 'work.tgz': gzipSync(await tarred(own)) },
  };
  if (lms === 'moodle') return inside(`${name}_${id}_assignsubmission_file`, packed[packing]);
  const prefix = `${name.replaceAll(' ', '').toLowerCase()}_${id}`;
  return Object.fromEntries(
    Object.entries(packed[packing]).map(([file, content], at) => [`${prefix}_${9000 + at}_${file}`, content]),
  );
}

function sheetOf(people, { lms, possible, week }) {
  if (lms === 'moodle') {
    const rows = people.map(({ id, name, cells }) => [
      `Participant ${id}`,
      name,
      cells[0],
      cells[1],
      possible,
      `x${cells[2]}`,
    ]);
    return {
      column: 3,
      rows: [['Identifier', 'Full name', 'Status', 'Grade', 'Maximum grade', 'Feedback comments'], ...rows],
    };
  }
  const rows = people.map(({ id, name, login, cells, excused }) => [
    name,
    id,
    login,
    'A',
    ...cells.map((cell) => (excused ? 'EX' : cell)),
  ]);
  const header = ['Student', 'ID', 'SIS Login ID', 'Section', 'Week 1 (1)', 'Week 10 (2)', '03-temporal (3)'];
  return {
    column: week === 'first' ? 4 : 5,
    rows: [header, ['  Points Possible', '', '', '', possible, possible, 5], ...rows],
  };
}

test('no cell changes but for a graded hand-in of that student in that assignment', async () => {
  let changed = 0;
  const property = fc.asyncProperty(term, async (drawn) => {
    const { lms, week, pair, possible, lineEnd } = drawn;
    const people = PEOPLE.map(([login, name], index) => ({
      login,
      name,
      id: drawn.ids[index],
      ...drawn.people[index],
    }));
    const [sender, mate] = pair.map((index) => people[index]);
    if (mate) mate.answers = [];
    const download = Object.assign({}, ...(await Promise.all(people.map((one) => filesOf(one, drawn)))));
    fc.pre(Object.keys(download).length > 0);
    const roster = people.map((one) => [one.login, one.id, one.name, [sender, mate].includes(one) ? 'Pair 2' : '']);
    const { rows, column } = sheetOf(people, drawn);
    const sheet = stringify(rows, { record_delimiter: lineEnd, quoted_match: /\n/ });
    const files = { 'course.yaml': COURSE, 'download.zip': await zipped(download), 'sheet.csv': sheet };
    const flags = { format: lms, assignment: week };
    const { text, said } = await gradeClassOf(
      { ...files, 'roster.csv': stringify([['login', 'id', 'name', 'group'], ...roster]) },
      flags,
    );
    expect(text, said).toBeDefined();

    const [expected, actual] = [parse(sheet), parse(text)];
    people.forEach((one, index) => {
      const { answers } = one === mate ? sender : one;
      const scores = WEEKS[week].map((id) => answers[IDS.indexOf(id)]).filter((points) => typeof points === 'number');
      const [row, written] = [expected, actual].map((table) => table.at(index - people.length));
      if (scores.length === 0 || row[column] === 'EX') return;
      const share = scores.reduce((sum, points) => sum + points) / (10 * WEEKS[week].length);
      expect(Number(written[column].replace(',', '.'))).toBeCloseTo(share * possible, 2);
      row[column] = written[column];
      changed++;
    });
    expect(actual).toEqual(expected);
  });
  await fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    numRuns: 80 * Number(process.env.FUZZ_SCALE ?? 1),
  });
  expect(changed).toBeGreaterThan(200);
}, 600_000);
