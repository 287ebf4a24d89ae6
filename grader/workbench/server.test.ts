// Every request here goes to the server that this file starts.
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { scratchCourse } from '../cli/testing/run.ts';
import { specText } from '../course/testing/specs.ts';
import { sharedWorkbench } from './testing/serve.ts';

const COUNT = 'SELECT name, COUNT(*) AS n FROM clicks GROUP BY name';
const RUBRIC = `version: 1
checks: { changelog: { points: 5 }, convergence: { points: 5 } }
hidden:
  - { name: the secret one, events: [{ table: clicks, row: [SECRET] }] }`;

const workbench = sharedWorkbench([], {
  'exercises/count/spec.yaml': specText({ accepts: ['sql', 'ts'] }),
  'exercises/count/submission.sql': 'SELECT 1\r\n',
  'rubrics/count/rubric.yaml': RUBRIC,
  'rubrics/count/solution.sql': `${COUNT} -- SECRET`,
});

/** As the page sends it, unless `headers` says otherwise. */
function send(method: string, path: string, body?: unknown, headers = {}) {
  const { port, origin, searchParams } = new URL(workbench.address);
  const all = { cookie: `rowkind-${port}=${searchParams.get('token')}`, origin, ...headers };
  const given = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
  return new Promise((resolve, reject) => {
    const sent = request({ host: '127.0.0.1', port, method, path, headers: given, agent: false }, async (response) => {
      const content = await text(response);
      resolve({
        status: response.statusCode,
        headers: response.headers,
        text: content,
        json: () => JSON.parse(content),
      });
    });
    sent.on('error', reject).end(body === undefined ? undefined : JSON.stringify(body));
  });
}

const ANSWER = '/api/exercises/count/answer/sql';
const FILE = 'exercises/count/submission.sql';

test('the printed address sets a cookie that no script can read, and gives a page that runs only our script', async () => {
  expect(workbench.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=\w{48}$/);
  const { status, headers } = await send('GET', `/${new URL(workbench.address).search}`, undefined, {
    cookie: undefined,
    origin: undefined,
  });
  expect(status).toBe(200);
  expect(headers['set-cookie'][0]).toMatch(/HttpOnly.*SameSite=Strict/);
  expect(headers['content-security-policy']).toContain("script-src 'self';");
});

test.each([
  ['no token', () => ({ cookie: undefined })],
  ['a wrong token', (port) => ({ cookie: `rowkind-${port}=${'0'.repeat(48)}` })],
  ['another Host', (port) => ({ host: `rebound.example:${port}` })],
  ['another Origin', () => ({ origin: 'http://elsewhere.example' })],
  ['the Origin of another port', () => ({ origin: 'http://127.0.0.1:1' })],
  ['an Origin of null', () => ({ origin: 'null' })],
  ["another page's tag", () => ({ origin: undefined, 'sec-fetch-site': 'same-site' })],
])('a request with %s gets 403, and writes nothing', async (_, headersOf) => {
  const headers = headersOf(new URL(workbench.address).port);
  const { version, value } = (await send('GET', ANSWER)).json();
  const before = workbench.read(FILE);
  for (const path of ['/', '/workbench.js', '/api/course', ANSWER, '/nothing']) {
    expect((await send('GET', path, undefined, headers)).status, path).toBe(403);
  }
  expect((await send('PUT', ANSWER, { version, value: `${value}--` }, headers)).status).toBe(403);
  expect(workbench.read(FILE)).toBe(before);
});

test('a write needs an Origin', async () => {
  expect((await send('PUT', ANSWER, {}, { origin: undefined })).status).toBe(403);
});

test('a save keeps the line ends, and never overwrites an outside edit', async () => {
  const { version } = (await send('GET', ANSWER)).json();
  const saved = (await send('PUT', ANSWER, { version, value: 'SELECT\n2' })).json();
  expect(workbench.read(FILE)).toBe('SELECT\r\n2');

  workbench.write(FILE, 'SELECT 3');
  for (const stale of [saved.version, null]) {
    const refused = await send('PUT', ANSWER, { version: stale, value: 'SELECT 4' });
    expect([refused.status, refused.json().value]).toEqual([409, 'SELECT 3']);
  }
  expect(workbench.read(FILE)).toBe('SELECT 3');
});

test('no path leads to any other file', async () => {
  const paths = [
    '/rubrics/count/solution.sql',
    '/../rubrics/count/solution.sql',
    '/api/exercises/..%2Frubrics%2Fcount/answer/sql',
    '/api/exercises/count/answer/sql%2F..%2F..%2F..%2Frubrics%2Fcount%2Fsolution.sql',
    '/api/exercises/count/answer/yaml',
  ];
  for (const path of paths) {
    const replies = [await send('GET', path), await send('PUT', path, { version: null, value: 'x' })];
    expect(
      replies.filter(({ status }) => status !== 400 && status !== 404),
      path,
    ).toEqual([]);
  }
  expect(readdirSync(join(workbench.root, 'exercises/count'))).toEqual(['spec.yaml', 'submission.sql']);
});

test.each(['README.md', 'submission.ts'])('a %s that links to the solution is not followed', async (name) => {
  const link = join(workbench.root, 'exercises/count', name);
  symlinkSync('../../rubrics/count/solution.sql', link);
  const reply = await send('GET', `/api/exercises/count${name === 'README.md' ? '' : '/answer/ts'}`);
  rmSync(link);
  expect(reply).toMatchObject({ status: 400, text: expect.stringContaining('is a link') });
});

test('a hidden scenario counts, and nothing of it shows', async () => {
  const draft = { language: 'sql', text: COUNT.replace('GROUP', 'WHERE CHAR_LENGTH(name) < 3 GROUP') };
  const replies = [
    await send('POST', '/api/exercises/count/verdict', { ...draft, reveal: true }),
    await send('POST', '/api/exercises/count/replay', { ...draft, input: 'the secret one' }),
    await send('GET', '/api/exercises/count'),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 400, 200]);
  expect(replies[0].json().checks.convergence.findings).toMatchObject([{ code: 'hidden-scenario' }]);
  expect(replies.map((reply) => reply.text).join()).not.toMatch(/secret/i);
});

test('scratch rows come back as they were typed, and reach the query unchanged', async () => {
  const names = ['x', null, 'null', 'true', '007', '', ' a, "b" ', '“c”\u00a0#\n', '张伟'];
  const value = names.map((name) => ({ table: 'clicks', kind: '+I', row: [name] }));
  await send('PUT', '/api/exercises/count/scratch', { version: null, value });
  expect((await send('GET', '/api/exercises/count/scratch')).json().value).toEqual(value);
  const { timelines } = (
    await send('POST', '/api/exercises/count/replay', { language: 'sql', text: COUNT, input: value })
  ).json();
  expect(timelines[0].steps.flatMap(({ changes }) => changes.map(({ row }) => row[0]))).toEqual(names);
});

test('a port in use, or no course, is a usage error', () => {
  const { grade } = scratchCourse();
  const taken = grade(`open --no-browser --port ${new URL(workbench.address).port}`);
  expect(taken).toMatchObject({ status: 2, stderr: expect.stringContaining('it is in use') });
  expect(grade('open nothing --no-browser')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no exercise'),
  });
});
