import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import reportSchema from '../../schemas/report.schema.json' with { type: 'json' };
import { specText } from '../course/testing/specs.ts';
import { GRADE, scratchCourse } from './testing/run.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const CORRECT = fixture('answers/correct.sql');
const TEMPORAL = 'exercises/03-temporal';
const SUBMISSION = `${TEMPORAL}/submission.sql`;
const COUNT = 'SELECT name, COUNT(*) AS n FROM clicks GROUP BY name';

const ajv = new Ajv({ allowUnionTypes: true });

function validReport({ json }) {
  ajv.validate(reportSchema, json());
  expect(ajv.errors).toBeNull();
  return json();
}

test.each([
  ['correct', 'passed', 'passed', 0],
  ['wrong-kind', 'failed', 'passed', 1],
  ['wrong-values', 'passed', 'failed', 1],
  ['wrong-both', 'failed', 'failed', 1],
])('%s: changelog %s, convergence %s', (name, changelog, convergence, status) => {
  const run = scratchCourse().grade(`${TEMPORAL} --submission answers/${name}.sql --format json`);
  expect(run.status).toBe(status);
  expect(validReport(run).exercises).toMatchObject([
    { checks: { changelog: { status: changelog }, convergence: { status: convergence } } },
  ]);
});

test('the terminal report explains a failure', async () => {
  const { stdout } = scratchCourse().grade(`${TEMPORAL} --submission answers/wrong-both.sql`);
  await expect(stdout.replace(/Why: .{20,}/, 'Why: …')).toMatchFileSnapshot('fixtures/wrong-both.txt');
});

test("a second run gives the same report from DuckDB's kept answers, and sees a changed spec", () => {
  const { root, grade, write } = scratchCourse();
  const run = (answer) =>
    grade(`${TEMPORAL} --submission answers/${answer}.sql --format json`, {
      env: { XDG_CACHE_HOME: join(root, 'cache') },
    });
  expect(run('wrong-values').stdout).toBe(run('wrong-values').stdout);
  expect(readdirSync(join(root, 'cache/rowkind/batch'))).toHaveLength(2);
  expect(run('correct').status).toBe(0);
  const spec = readFileSync(join(root, TEMPORAL, 'spec.yaml'), 'utf8');
  write(`${TEMPORAL}/spec.yaml`, spec.replace('>= r._valid_from', '< r._valid_from'));
  expect(run('correct').status).toBe(1);
});

test('the JSON has the same bytes in another folder, time zone and locale', () => {
  const run = (env) => {
    const { root, grade } = scratchCourse();
    const paths = `"${join(root, TEMPORAL)}" --submission "${join(root, 'answers/wrong-both.sql')}"`;
    return grade(`${paths} --format json`, { env }).stdout;
  };
  expect(run({ TZ: 'Asia/Kathmandu', LC_ALL: 'th_TH.UTF-8' })).toBe(run({ TZ: 'UTC' }));
});

test('colour follows the environment', () => {
  const { grade } = scratchCourse({ [SUBMISSION]: CORRECT });
  expect(grade(TEMPORAL, { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[32m');
  expect(grade(TEMPORAL, { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout).not.toContain('\x1b');
});

describe('a submission that cannot be scored', () => {
  test.each([
    [undefined, 1, 'missing', 'No answer was found'],
    ['', 1, 'invalid', 'submission.sql is empty'],
    ['SELECT order_id,\nFROM orders', 1, 'invalid', 'comma'],
    ['SELECT PARSE_JSON(currency) AS a FROM orders', 3, 'ungraded', 'does not support'],
  ])('%j exits %i as %s', (text, exit, status, message) => {
    const run = scratchCourse(text === undefined ? {} : { [SUBMISSION]: text }).grade(`${TEMPORAL} --format json`);
    const ungraded = status === 'ungraded';
    expect(run.status).toBe(exit);
    expect(validReport(run)).toMatchObject({
      maxScore: 10,
      pending: ungraded ? 10 : 0,
      exercises: [{ status, score: ungraded ? null : 0, error: { message: expect.stringContaining(message) } }],
    });
  });

  test('an error points at its line and column', () => {
    const { stdout } = scratchCourse({ [SUBMISSION]: '```sql\r\nSELECT\r\n\tamont FROM orders\r\n```' }).grade(
      TEMPORAL,
    );
    expect(stdout).toContain('submission.sql:3:2: ');
    expect(stdout).toContain('3 |   amont FROM orders\n      |   ^\n');
  });
});

test.each([
  ['exercises/03-temporl', 'There is no exercise exercises/03-temporl. Did you mean `03-temporal`?'],
  ['exercises/broken', 'spec.yaml:2:1: `tabels` is not a key here'],
  ['exercises/bad-batch', 'The `batch` query failed in DuckDB'],
  ['', 'Name an exercise'],
  [`${TEMPORAL} --format pdf`, 'There is no format pdf'],
  [`${TEMPORAL} --seed one`, 'Give a whole number'],
  [`${TEMPORAL} --rubrics nowhere`, 'There is no folder nowhere'],
  [`${TEMPORAL} --output answers`, 'Cannot write answers: it is a folder'],
  [`${TEMPORAL} exercises/bad-batch --submission answers/correct.sql`, 'can answer only one exercise'],
])('grade %s is a fault of the call or the course', (line, message) => {
  const { grade } = scratchCourse({
    'exercises/broken/spec.yaml': 'version: 1\ntabels: {}',
    'exercises/bad-batch/spec.yaml': specText({ batch: 'SELEC 1' }),
    'exercises/bad-batch/submission.sql': COUNT,
  });
  expect(grade(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

describe('finding the answer', () => {
  test.each([
    ['submission.sql', '', TEMPORAL],
    ['submission.sql', 'exercises/03-temporal', TEMPORAL],
    ['mine.sql', 'mine.sql', TEMPORAL],
    ['submission.sql.txt', '3', '.'],
    ['Answer (1).SQL', 'exercises', '.'],
  ])('%s by `grade %s` in %s', (file, line, cwd) => {
    expect(scratchCourse({ [`${TEMPORAL}/${file}`]: CORRECT }).grade(line, { cwd }).status).toBe(0);
  });

  test("a student's folder holds one answer for each exercise", () => {
    const { grade } = scratchCourse({ 'exercises/01-count/spec.yaml': specText(), 'student/03-temporal.sql': CORRECT });
    const { exercises } = grade('exercises --submission student --format json').json();
    expect(exercises.map(({ id, status }) => `${id} ${status}`)).toEqual(['01-count missing', '03-temporal passed']);
  });

  test('of two languages, TypeScript is graded and the report says so', () => {
    const { grade } = scratchCourse({ [SUBMISSION]: CORRECT, [`${TEMPORAL}/submission.ts`]: 'export default {}' });
    expect(grade(TEMPORAL).stdout).toContain('submission.ts was graded, not submission.sql');
  });
});

test('--output writes the report and nothing else', () => {
  const { root, grade } = scratchCourse({ [SUBMISSION]: CORRECT });
  expect(grade(`${TEMPORAL} --format json --output out/report.json`)).toMatchObject({ status: 0, stdout: '' });
  expect(readdirSync(join(root, 'out'))).toEqual(['report.json']);
  expect(JSON.parse(readFileSync(join(root, 'out/report.json'), 'utf8')).score).toBe(10);
});

test('--watch survives saves by renaming', async () => {
  const { root, write } = scratchCourse({ [SUBMISSION]: 'SELECT' });
  const child = spawn(process.execPath, [GRADE, TEMPORAL, '--watch'], { cwd: root });
  onTestFinished(async () => {
    child.kill();
    await once(child, 'exit');
  });
  let output = '';
  child.stdout.on('data', (chunk) => {
    output += chunk;
  });
  const shows = (text) => vi.waitFor(() => expect(output).toContain(text), { timeout: 60_000 });
  await shows('invalid');
  for (const [answer, points] of Object.entries({ 'wrong-kind': '5/10', correct: '10/10' })) {
    write(`${SUBMISSION}~`, fixture(`answers/${answer}.sql`));
    renameSync(join(root, `${SUBMISSION}~`), join(root, SUBMISSION));
    await shows(points);
  }
});

test('list shows progress and the next exercise', () => {
  const { grade } = scratchCourse({
    'exercises/01-count/spec.yaml': specText(),
    'exercises/01-count/submission.sql': COUNT,
  });
  const { status, stdout } = grade('list');
  expect(status).toBe(0);
  expect(stdout).toMatch(/01-count +✓ passed +10\/10.*\n03-temporal +- missing +0\/10/);
  expect(stdout).toContain('then run grade exercises/03-temporal');
});

test('hint gives one more hint each time', () => {
  const { grade } = scratchCourse({ 'rubrics/03-temporal/rubric.yaml': 'version: 1\nhints: [Think, Join]' });
  expect(grade(`hint ${TEMPORAL}`).stdout).toBe('Hint 1 of 2\n  Think\n\nRun this again for the next hint.\n');
  expect(grade('hint', { cwd: TEMPORAL }).stdout).toContain('Hint 2 of 2\n  Join\n\nThat was the last hint.');
});
