import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { GRADE, scratchCourse } from './testing/run.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PAGES = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

const page = (name) => readFileSync(join(ROOT, 'docs', name), 'utf8');
const blocks = (name, language) =>
  page(name)
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);
const block = (name, language) => blocks(name, language)[0];

test('the example spec and rubric grade a right answer in full', () => {
  const { grade } = scratchCourse({
    'exercises/03-temporal/spec.yaml': block('spec.md', 'yaml'),
    'rubrics/03-temporal/rubric.yaml': block('rubric.md', 'yaml'),
  });
  const report = grade('exercises/03-temporal --submission answers/correct.sql --format json').json();
  expect(report.exercises).toMatchObject([{ score: 10, checks: { convergence: { score: 6 } } }]);
});

test("the report's example is part of a real one", () => {
  const line = '03 --submission rubrics/03-temporal/wrong/divides.sql --format json';
  const { stdout } = spawnSync(process.execPath, [GRADE, ...line.split(' ')], { cwd: ROOT, encoding: 'utf8' });
  const report = JSON.parse(stdout);
  report.exercises[0].checks.convergence.findings.splice(2);
  expect(report).toMatchObject(JSON.parse(block('report.md', 'json')));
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

describe('the README', () => {
  const readme = page('../README.md');
  const [example, tests] = blocks('../README.md', 'sh').map((text) => text.trim().split(' && '));

  test("shows the report of its example's starter", () => {
    const line = example[1].replace('node bin/grade.js', '').replace(/--submission \S+/, '');
    const oneLine = (text) => text.trim().replace(/\s+/g, ' ');
    const { stdout } = spawnSync(process.execPath, [GRADE, line.trim()], { cwd: ROOT, encoding: 'utf8' });
    const printed = oneLine(stripVTControlCharacters(stdout));
    for (const excerpt of block('../README.md', 'text').split('…')) expect(printed).toContain(oneLine(excerpt));
  });

  test('has the test command that CI runs', () => {
    expect(page('../.ci/run').split('\n')).toEqual(expect.arrayContaining(tests));
  });

  test('leads to every page', () => {
    expect(PAGES.filter((name) => !readme.includes(`](docs/${name}) |`))).toEqual([]);
  });
});

test.each([...PAGES, '../README.md', '../CHANGELOG.md'])('every link in %s leads somewhere', (name) => {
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
