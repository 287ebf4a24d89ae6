import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { zipped } from '../gradebook/testing/downloads.ts';
import { scratchCourse } from './testing/run.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PAGES = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const blocks = (name, language) =>
  page(name)
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
const block = (name, language) => blocks(name, language)[0];
const commandsIn = (text) => text.match(/(?<=^grade )[^#\n]*/gm);

test('the example spec and rubric grade a right answer in full', () => {
  const { grade } = scratchCourse({
    'exercises/03-temporal/spec.yaml': block('spec.md', 'yaml'),
    'rubrics/03-temporal/rubric.yaml': block('rubric.md', 'yaml'),
  });
  const report = grade('exercises/03-temporal --submission answers/correct.sql --format json').json();
  expect(report.exercises).toMatchObject([{ score: 10, checks: { convergence: { score: 6 } } }]);
});

test("the student's commands run", () => {
  const { root, grade } = scratchCourse();
  for (const folder of ['exercises', 'rubrics']) {
    cpSync(join(ROOT, folder, '01-group-count'), join(root, 'course', folder, '01-group-count'), { recursive: true });
  }
  expect(commandsIn(block('students.md', 'sh')).map((line) => grade(line, { cwd: 'course' }).status)).toEqual([
    0, 1, 0, 0,
  ]);
});

test("the library's example runs", () => {
  const flags = ['--input-type=module', '--eval', block('report.md', 'js')];
  expect(execFileSync(process.execPath, flags, { cwd: ROOT, encoding: 'utf8' })).toBe('10/10\n');
});

test('every command and flag is in the reference', () => {
  const { grade } = scratchCourse();
  const commands = grade('--help')
    .stdout.split('Commands:')[1]
    .match(/(?<=^ {2})\w+/gm);
  const helps = ['', ...commands].map((command) => grade(`${command} --help`).stdout);
  const flags = helps.flatMap((help) => help.match(/(?<=^ {2})--[\w-]+/gm) ?? []);
  const names = [...commands.map((command) => `\`grade ${command}`), ...flags.map((flag) => `\`${flag}`)];
  expect(commands).toContain('replay');
  expect(names.filter((name) => !page('commands.md').includes(name))).toEqual([]);
});

test("the instructor's week runs as printed", async () => {
  const { root, write, grade } = scratchCourse();
  const course = { cwd: 'my-course' };
  const [[init], ...steps] = blocks('instructors.md', 'sh').map((text) => commandsIn(text.replaceAll('\\\n', '')));
  expect(grade(init).status).toBe(0);

  const read = (path) => readFileSync(join(root, 'my-course', path), 'utf8');
  const answers = ['03-temporal', '04-versioned-table'].flatMap((id, index) =>
    ['early_1001', 'late_LATE_1002'].map((sender) => [
      `${sender}_900${index}_${id}.sql`,
      read(`rubrics/${id}/solution.sql`),
    ]),
  );
  const [overrides, times] = blocks('instructors.md', 'csv');
  const sheet = (...grades) =>
    `Student,ID,Section,Time and versions (5)\nPoints Possible,,,100\n${['Early', 'Late', 'Scanner', 'Absent'].map((name, index) => `${name},${1001 + index},A,${grades[index] ?? ''}\n`).join('')}`;
  const files = {
    'course.yaml': block('instructors.md', 'yaml'),
    'submissions.zip': await zipped({ ...Object.fromEntries(answers), 'scanner_1003_9003_week.pdf': '%PDF-1.7' }),
    'overrides.csv': overrides,
    'times.csv': times,
    'gradebook.csv': sheet(),
  };
  for (const [path, content] of Object.entries(files)) write(`my-course/${path}`, content);

  const runs = steps.flat().map((line) => grade(line, course));
  expect(runs.map(({ status }) => status)).toEqual([0, 3, 0, 0, 0]);
  expect(readdirSync(join(root, 'students/exercises'))).toEqual(['03-temporal', '04-versioned-table']);
  expect(read('import.csv')).toBe(sheet(100, 80, 75));
  expect(readdirSync(join(root, 'my-course/feedback'))).toEqual([
    'early.html',
    'feedback.zip',
    'late.html',
    'scanner.html',
  ]);
  expect(runs.at(-1).stdout).toContain('No score has changed');
}, 300_000);

describe('the README', () => {
  const readme = page('../README.md');
  const [example, tests] = blocks('../README.md', 'sh').map((text) => text.trim().split(' && '));

  function inCopy() {
    const { root, grade, open } = scratchCourse();
    for (const path of ['exercises/01-group-count', 'exercises/03-temporal', 'rubrics', 'submissions-example']) {
      cpSync(join(ROOT, path), join(root, 'clone', path), { recursive: true });
    }
    return (line) => {
      const words = line.replace(/^(node bin\/grade.js|grade) /, '');
      return (words === 'open' ? open : grade)(words, { cwd: 'clone' });
    };
  }

  test('grades an example, and shows the report of its starter', () => {
    const grade = inCopy();
    expect(example[0]).toBe('npm ci');
    expect(grade(example[1])).toMatchObject({ status: 0, stdout: expect.stringContaining('10/10') });
    const oneLine = (text) => text.trim().replace(/\s+/g, ' ');
    const printed = oneLine(grade(example[1].replace(/--submission \S+/, '')).stdout);
    for (const excerpt of block('../README.md', 'text').split('…')) expect(printed).toContain(oneLine(excerpt));
  });

  test('has the test command that CI runs', () => {
    expect(page('../.ci/run').split('\n')).toEqual(expect.arrayContaining(tests));
  });

  test('has commands that work', async () => {
    const lines = readme.match(/(?<=\| `)grade [^`]+(?=` \|)/g);
    const runs = await Promise.all(lines.map(inCopy()));
    expect(runs.map(({ status }) => status)).toEqual([200, 0, 0, 3, 0, 0]);
  });

  test('leads to every page', () => {
    expect(PAGES.filter((name) => !readme.includes(`](docs/${name}) |`))).toEqual([]);
  });
});

test.each([...PAGES, '../README.md'])('every link in %s leads somewhere', (name) => {
  const anchorsOf = (file) =>
    readFileSync(file, 'utf8')
      .match(/(?<=^#+ ).*/gm)
      .map((title) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
  const from = join(ROOT, 'docs', name);
  const broken = (page(name).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? []).filter((link) => {
    const [path, anchor] = link.split('#');
    const file = path ? join(dirname(from), path) : from;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the example of `generate` gives scenarios', () => {
  const table = (columns) =>
    `{ columns: { ${columns}, at_time: TIMESTAMP(3) }, watermark: { column: at_time, delay: 1min } }`;
  const { grade } = scratchCourse({
    'shipping/spec.yaml': `version: 1
tables:
  orders: ${table('order_id: INT, currency: STRING, amount: "DECIMAL(8, 2)"')}
  shipments: ${table('order_id: INT')}
scenarios: [{ name: quiet, events: [{ wait: 1s }] }]
${block('generate.md', 'yaml')}`,
    'shipping/submission.sql': 'SELECT DISTINCT currency FROM orders JOIN shipments USING (order_id)',
  });
  const { changelog } = grade('replay shipping --scenario generated-1 --format json').json();
  expect(changelog.map(({ row }) => row[0]).sort()).toEqual(['EUR', 'JPY', 'USD']);
});
