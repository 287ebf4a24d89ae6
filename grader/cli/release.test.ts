import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { filesAt, pathsIn } from '../authoring/release/files.ts';
import { isPage, linksIn } from '../authoring/release/links.ts';
import { findExercises, loadExercise } from '../course/load.ts';
import { GRADE, scratchCourse } from './testing/run.ts';
import { runAction } from './testing/runner.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const answer = (name: string) => readFileSync(new URL(`./fixtures/answers/${name}.sql`, import.meta.url));

describe("the students' repository, after its README's command", () => {
  const repository = mkdtempSync(join(tmpdir(), 'rowkind release '));
  const course = mkdtempSync(join(tmpdir(), 'rowkind course '));
  const action = join(repository, '.rowkind');
  let listing: string;
  beforeAll(() => {
    // A release notes its starters in the course, so this one is made from a copy.
    execFileSync(process.execPath, [GRADE, 'init', course]);
    execFileSync(process.execPath, [GRADE, 'release', repository], { cwd: course });
    const [, command] = /```sh\n(.*)\n/.exec(read(repository, 'README.md'));
    const env = { ...process.env, npm_config_prefer_offline: 'true', npm_config_audit: 'false' };
    listing = execFileSync(command, { cwd: repository, env, shell: true, encoding: 'utf8' });
  });
  afterAll(() => {
    for (const folder of [repository, course]) rmSync(folder, { recursive: true, force: true });
  });

  test('lists the course', () => {
    expect(listing).toMatch(/00-filter.*14-capstone/s);
  });

  test('has pages whose links work, and whose commands need nothing on the PATH', () => {
    const pages = pathsIn(repository).filter(isPage);
    const links = pages.flatMap((page) => linksIn(page, read(repository, page)));
    expect(links.map(({ path }) => path)).toContain('docs/students.md');
    expect(links.filter(({ path }) => !existsSync(join(repository, path)))).toEqual([]);
    const texts = [listing, ...[...pages, 'exercises/03-temporal/rubric.yaml'].map((path) => read(repository, path))];
    expect(
      texts.flatMap((text) => text.match(/(^|`|run )grade (list|replay|hint|explain|exercises).*/gm) ?? []),
    ).toEqual([]);
  });

  test("prints a report's command so that it runs there", () => {
    const run = (command) => spawnSync(command, { cwd: repository, shell: true, encoding: 'utf8' });
    const [, command] = /```sh\n(.*)\n/.exec(read(repository, 'exercises/02-regular-join/README.md'));
    const [, replay] = /Replay it: (.*)/.exec(run(command).stdout);
    expect(replay).toMatch(/^npx grade replay/);
    expect(run(replay).status).toBe(0);
  });

  test('holds no answer and no hidden scenario, even in node_modules', () => {
    const essence = (text: string) => text.replace(/^\s*(--|\/\/).*$/gm, '').replace(/\\n|[^\p{L}\p{N}]/gu, '');
    const code = (folder: string) =>
      Object.entries(filesAt(join(ROOT, folder), folder)).flatMap(([path, content]) =>
        /\.(sql|ts)$/.test(path) ? [[path, essence(String(content))]] : [],
      );
    // A wrong answer may be the starter, or the batch model as it stands.
    const handedOut = Object.values(filesAt(join(ROOT, 'exercises'), '')).map((content) => essence(String(content)));
    const answers = [...code('rubrics'), ...code('submissions-example')].filter(
      ([path, text]) =>
        path.includes('/solution.') || (text.length > 40 && !handedOut.some((own) => own.includes(text))),
    );
    const hidden = findExercises([ROOT]).flatMap((folder) =>
      loadExercise(folder).rubric.hidden.map(({ name }) => [name, essence(name)]),
    );
    expect(answers.length).toBeGreaterThan(100);
    expect(hidden.length).toBeGreaterThanOrEqual(15);

    const files = readdirSync(repository, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !/\.(so|dylib|dll|node|wasm)$/.test(entry.name))
      .map((entry) => join(entry.parentPath, entry.name));
    expect(files.some((file) => file.includes('node_modules'))).toBe(true);
    const everything = files.map((file) => essence(read(file))).join('\n');
    expect([...answers, ...hidden].filter(([, text]) => everything.includes(text)).map(([name]) => name)).toEqual([]);
    expect(files.filter((file) => /[\\/](rubrics|submissions-example)[\\/]/.test(file))).toEqual([]);
    expect(read(repository, 'exercises/03-temporal/rubric.yaml').match(/^\w+/gm)).toEqual([
      'version',
      'checks',
      'hints',
    ]);
  });

  test.skipIf(process.platform === 'win32')('is graded by its own copy of the action', () => {
    writeFileSync(
      join(repository, 'exercises/01-group-count/submission.sql'),
      read(ROOT, 'rubrics/01-group-count/solution.sql'),
    );
    writeFileSync(join(repository, 'exercises/03-temporal/submission.sql'), '\nSELECT , 1');
    const { status, log, summary, outputs } = runAction(action, repository, {
      exercises: '01-group-count, 03-temporal',
    });
    expect(status).toBe(1);
    expect(outputs).toMatchObject({ score: '10', 'max-score': '20' });
    expect(JSON.parse(atob(outputs.result)).tests.map(({ score }) => score)).toEqual([4, 6, 0, 0]);
    expect(JSON.parse(read(repository, outputs.report))).toMatchObject({ score: 10, maxScore: 20 });
    expect(log).toMatch(/^::error file=exercises\/03-temporal\/submission\.sql,line=2,/m);
    expect(summary).toMatch(/^# Grade: 10\/20.*final grade may include further scenarios/s);
  });
});

describe.skipIf(process.platform === 'win32')('the action, with a trusted course', () => {
  const inputs = { course: '.', submission: 'student', 'require-pass': 'false' };

  test("ignores the student's spec", () => {
    const { root } = scratchCourse({
      'student/exercises/03-temporal/spec.yaml': 'their own',
      'student/exercises/03-temporal/submission.sql': answer('wrong-kind'),
    });
    expect(runAction(ROOT, root, inputs)).toMatchObject({ status: 0, outputs: { score: '5', 'max-score': '10' } });
    expect(runAction(ROOT, root, { ...inputs, seed: 'x' })).toMatchObject({
      status: 2,
      log: expect.stringContaining('whole number'),
    });
  });

  test('fails while anything is ungraded, even where a failure would not', () => {
    const { root } = scratchCourse({
      'course.yaml': 'version: 1\nassignments: { week-3: { exercises: [03-temporal] } }',
      'student/03-temporal.sql': "CREATE FUNCTION f AS 'com.example.F';\nSELECT f(amount) FROM orders",
    });
    expect(runAction(ROOT, root, { ...inputs, assignment: 'week-3' })).toMatchObject({
      status: 3,
      outputs: { score: '0', 'max-score': '10', pending: '10' },
    });
  });

  test('gives the starter nothing, though it was never released from here', () => {
    const { root } = scratchCourse({
      'exercises/03-temporal/submission.sql': answer('wrong-kind'),
      'rubrics/03-temporal/rubric.yaml': 'version: 1',
      'student/03-temporal.sql': answer('wrong-kind'),
    });
    expect(runAction(ROOT, root, inputs).outputs.score).toBe('0');
  });

  test('follows no link to a solution', () => {
    const { root } = scratchCourse({ 'student/.keep': '' });
    symlinkSync(join(root, 'answers/correct.sql'), join(root, 'student/03-temporal.sql'));
    expect(runAction(ROOT, root, inputs)).toMatchObject({
      outputs: { score: '0' },
      log: expect.stringContaining('symbolic link'),
    });
  });
});

test("a second release updates the specs and untouched starters, and never a student's work", () => {
  const spec = readFileSync(new URL('./fixtures/exercises/03-temporal/spec.yaml', import.meta.url), 'utf8');
  const { root, write, grade } = scratchCourse({
    'exercises/03-temporal/submission.sql': 'SELECT 1',
    'exercises/03-temporal/operator.ts': 'first',
    'exercises/03-temporal/README.md': 'Answer [these](questions.md).',
    'exercises/03-temporal/questions.md': 'Why?',
  });
  grade('release out');
  write('out/exercises/03-temporal/submission.sql', 'my work');
  write('out/exercises/03-temporal/questions.md', 'my reasons');
  write('out/exercises/03-temporal/spec.yaml', 'my spec');
  write('exercises/03-temporal/spec.yaml', `${spec}# new\n`);
  write('exercises/03-temporal/submission.sql', 'SELECT 2');
  write('exercises/03-temporal/operator.ts', 'second');

  expect(grade('release out').stdout).toContain('Kept exercises/03-temporal/submission.sql');
  const files = ['submission.sql', 'questions.md', 'operator.ts', 'spec.yaml'].map((name) =>
    read(root, 'out/exercises/03-temporal', name),
  );
  expect(files).toEqual(['my work', 'my reasons', 'second', `${spec}# new\n`]);
});

test('refuses to release into the course, or a solution left in place of a starter', () => {
  const { root, grade } = scratchCourse({
    'exercises/03-temporal/submission.sql': answer('correct'),
    'rubrics/03-temporal/solution.sql': answer('correct'),
  });
  expect(grade('release .')).toMatchObject({ status: 2, stderr: expect.stringContaining('a folder of its own') });
  expect(grade('release out')).toMatchObject({ status: 2, stderr: expect.stringContaining('holds a right answer') });
  expect(existsSync(join(root, 'out'))).toBe(false);
});

test('refuses a right answer that the rubric does not hold', () => {
  const { grade } = scratchCourse({ 'exercises/03-temporal/submission.sql': answer('correct') });
  expect(grade('release out')).toMatchObject({ status: 2, stderr: expect.stringContaining('holds a right answer') });
});
