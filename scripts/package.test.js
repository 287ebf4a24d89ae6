// Installs the package as a user would, outside the checkout, and uses it. Run it with `npm run test:package`.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const scratch = mkdtempSync(join(tmpdir(), 'rowkind-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

const source = join(scratch, 'source');

function run(cwd, command, args, env = {}) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
  expect(status, `${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

const node = (cwd, args, env) => run(cwd, process.execPath, args, env);
const npm = (cwd, ...args) => node(cwd, [process.env.npm_execpath, '--prefer-offline', '--no-audit', ...args]);

const SOURCES = {
  'a tarball': () => {
    npm('.', 'pack', '--pack-destination', scratch);
    return join(scratch, `rowkind-${process.env.npm_package_version}.tgz`);
  },
  'a git URL': () => {
    cpSync('.', source, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'All']]) run(source, 'git', args);
    return `git+${pathToFileURL(source)}`;
  },
};

const USES_TYPES = `import { grade, type Operator, type Report } from 'rowkind';
export const report: Promise<Report> = grade('exercises');
export default {
  keyBy: { clicks: (click) => click.user },
  // @ts-expect-error: there is no such kind
  processElement: ({ row }, ctx) => ctx.collect(row, '+X'),
} satisfies Operator;
`;

describe.each(Object.entries(SOURCES))('installed from %s', (_, makeSource) => {
  const project = mkdtempSync(join(scratch, 'a project, zoë '));
  const installed = join(project, 'node_modules', 'rowkind');
  const course = join(project, 'course');
  const grade = (line, env) => node(course, [join(installed, 'bin', 'grade.js'), ...line.split(' ')], env);

  beforeAll(() => {
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    npm(project, 'install', '--engine-strict', makeSource());
    npm(project, 'exec', '--no', '--', 'grade', 'init', 'course');
  });

  test('starts a course of the same exercises, which grade check accepts', () => {
    expect(readdirSync(join(course, 'exercises'))).toEqual(readdirSync('exercises'));
    expect(grade('check 03 13 --seeds 1')).toContain('13-retract-operator');
  });

  test.each(['solution.sql', 'correct/operator.ts'])('grades %s', (file) => {
    expect(grade(`exercises/03-temporal --submission rubrics/03-temporal/${file}`)).toContain('10/10');
  });

  test('grades a class', () => {
    mkdirSync(join(course, 'class'));
    cpSync(join(installed, 'submissions-example', 'all-right'), join(course, 'class', 'one'), { recursive: true });
    expect(JSON.parse(grade('class class --format json')).students).toMatchObject([{ score: 150 }]);
  });

  test("releases the students' repository, with the licences", () => {
    grade('release ../students');
    const read = (file) => readFileSync(join(project, 'students', '.rowkind', file), 'utf8');
    expect(read('LICENSE')).toContain('MIT License');
    expect(read('dist/LICENSES.txt')).toContain('== commander');
  });

  test.skipIf(!process.env.FLINK_HOME)('compiles its bridge, and replays on Flink', () => {
    const line = 'replay 01 --submission rubrics/01-group-count/solution.sql --format json';
    expect(grade(`${line} --engine flink`, { XDG_CACHE_HOME: project })).toBe(grade(line));
    expect(readdirSync(join(project, 'rowkind'))).toEqual([expect.stringMatching(/^flink-/)]);
  });

  test('is a library, with its schemas', () => {
    const script = `import { createRequire } from 'node:module';
      import { grade } from 'rowkind';
      const { score } = await grade('exercises/01-group-count', { submission: 'rubrics/01-group-count/solution.sql' });
      console.log(score, createRequire(import.meta.url)('rowkind/schemas/spec.schema.json').$id);`;
    writeFileSync(join(course, 'script.js'), script);
    expect(node(course, ['script.js'])).toBe('10 spec.schema.json\n');
  });

  test('has types that need no other package', () => {
    writeFileSync(join(project, 'uses-types.ts'), USES_TYPES);
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
    expect(node(project, [resolve('node_modules/typescript/bin/tsc'), ...flags, 'uses-types.ts'])).toBe('');
  });
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
