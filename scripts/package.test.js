// Installs the package as a user would, outside the checkout, and uses it. Run it with `npm run test:package`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { stepsOf, terminal } from '../grader/cli/testing/reader.ts';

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

beforeAll(() => {
  cpSync('.', source, { recursive: true, filter: (path) => !['.git', 'node_modules'].includes(basename(path)) });
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'All']]) run(source, 'git', args);
});

describe.skipIf(process.platform === 'win32')("the README's commands, as printed", () => {
  /** A terminal in a fresh folder, whose global packages go there too. */
  function fresh() {
    const folder = mkdtempSync(join(scratch, 'reader-'));
    return terminal(folder, { npm_config_prefix: folder, PATH: join(folder, 'bin') + delimiter + process.env.PATH });
  }

  test('work in a fresh clone', async () => {
    const { run: type, follow } = fresh();
    type(`git clone "${source}" clone && cd clone`);
    // CI runs the tests itself, with the same command.
    const steps = stepsOf('README.md').filter(({ command }) => !command.endsWith('npm test'));
    const [workbench] = /node \S+ open/.exec(readFileSync('README.md', 'utf8'));
    const printed = await follow([...steps, { command: workbench }], { statuses: { 'exits with 3': 3 } });
    expect(printed('--submission')).toContain('10/10');
    expect(printed('grade list')).toContain(`0 of ${readdirSync('exercises').length} passed`);
  });

  test('install it with no clone', async () => {
    const { run: type, open } = fresh();
    const [install] = /npm install [^`]+git\+/.exec(readFileSync('README.md', 'utf8'));
    type(`${install}${pathToFileURL(source)} && grade init course && cd course`);
    expect(type('grade 03 --submission rubrics/03-temporal/solution.sql')).toContain('10/10');
    expect(await open('grade open')).toContain('<script');
  });
});

const SOURCES = {
  'a tarball': () => {
    npm('.', 'pack', '--pack-destination', scratch);
    return join(scratch, `rowkind-${process.env.npm_package_version}.tgz`);
  },
  'a git URL': () => `git+${pathToFileURL(source)}`,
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
    expect(readFileSync(join(course, 'course.yaml'), 'utf8')).toBe(readFileSync('course.yaml', 'utf8'));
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
    expect(read('dist/LICENSES-pages.txt')).toContain('== preact');
  });

  test('opens the workbench', async () => {
    expect(await terminal(course).open('node ../node_modules/rowkind/bin/grade.js open')).toContain('<script');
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

test.each([
  ['commander', 1],
  ['tinypool', 1],
  ['vitest', 0],
])('an advisory for %s gives the audit status %i', async (name, status) => {
  const advisory = { id: 1, title: 'Made up', url: '', severity: 'high', vulnerable_versions: '*' };
  const registry = createServer(({ method, url }, response) => {
    const body = method === 'POST' ? { [name]: [advisory] } : { name: decodeURIComponent(url.slice(1)), versions: {} };
    response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
  });
  await once(registry.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => registry.close());
  const address = `http://127.0.0.1:${registry.address().port}`;
  const env = { ...process.env, npm_config_registry: address, npm_config_cache: join(scratch, 'cache') };
  const child = spawn(process.execPath, ['scripts/audit.js'], { env });
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([code, output]).toEqual([status, expect.stringContaining(`Advisories: ${status}.`)]);
});

test('the lock file names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});
