import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCourse } from './testing/run.ts';

const TABLES = `version: 1
tables:
  clicks: { columns: { name: STRING, price: INT } }
`;
const SCENARIOS = `scenarios:
  - name: two clicks
    events:
      - { table: clicks, row: [Ann, 5] }
      - { table: clicks, row: [Ann, 50] }
`;
const TWO_SINKS = `${TABLES}sinks:
  dear:
    mode: append
    columns: { price: INT }
    batch: SELECT price FROM clicks WHERE price > 10
  counts:
    mode: updating
    columns: { name: STRING, n: BIGINT }
    batch: SELECT name, COUNT(*) AS n FROM clicks GROUP BY name
generate: {}
${SCENARIOS}`;
const KINDS = '    kinds: { dear: [+I], counts: [+I, -U, +U] }\n';
const ONE_OUTPUT = `${TABLES}output: { mode: append, columns: { price: INT } }
batch: SELECT price FROM clicks WHERE price > 10
${SCENARIOS}`;

const sink = (name, columns, query) =>
  `CREATE TABLE ${name} (${columns}) WITH ('connector' = 'print');\nINSERT INTO ${name} ${query};\n`;
const DEAR = sink('dear', 'price INT', 'SELECT price FROM clicks WHERE price > 10');
const COUNTS = sink('counts', 'name STRING, n BIGINT', 'SELECT name, COUNT(*) FROM clicks GROUP BY name');

const courseWith = (submission, spec = TWO_SINKS + KINDS) =>
  scratchCourse({ 'exercises/two/spec.yaml': spec, 'exercises/two/submission.sql': submission });
const graded = (course) => course.grade('exercises/two --format json').json().exercises[0];

test('an answer passes if it is right in every sink', () => {
  expect(graded(courseWith(COUNTS + DEAR)).status).toBe('passed');
});

test('a finding names its sink, and its command replays that one', () => {
  const course = courseWith(DEAR + COUNTS.replace('COUNT(*)', 'COUNT(price)'));
  const { checks } = graded(course);
  expect(checks.changelog.status).toBe('passed');
  for (const { message } of checks.convergence.findings) expect(message).toMatch(/^Sink counts: /);
  const [, words] = /grade (replay [^"]*--sink counts[^"]*)/.exec(JSON.stringify(checks));
  expect(course.grade(`${words} --format json`).json().columns).toMatchObject([{ name: 'name' }, { name: 'n' }]);
});

test('a sink that is not written to fails every check', () => {
  const { score, checks } = graded(courseWith(DEAR));
  expect(score).toBe(0);
  expect(checks.changelog.findings[0].message).toMatch(/^Sink counts: The query writes nothing .* It writes to dear\./);
});

test('with one output, the sink with its columns is graded, if there is only one', () => {
  expect(graded(courseWith(COUNTS + DEAR, ONE_OUTPUT)).status).toBe('passed');
  expect(graded(courseWith(DEAR + DEAR.replaceAll('dear', 'again'), ONE_OUTPUT)).status).toBe('ungraded');
});

test('a replay has every sink, or the one that is named', () => {
  const { grade } = courseWith(DEAR + COUNTS);
  const { sinks } = grade('replay exercises/two --format json').json();
  expect(sinks).toMatchObject({ dear: { mode: 'append', changelog: [{ event: 2 }] }, counts: { mode: 'updating' } });
  expect(grade('replay exercises/two --sink counts --format json').json()).toEqual(sinks.counts);
  expect(grade('replay exercises/two').stdout).toMatch(/Sink dear\n.*Sink counts\n/s);
  expect(grade('replay exercises/two --sink count')).toMatchObject({ status: 2, stderr: /Did you mean/ });
});

test('`grade check --write` fills in the kinds of each sink', () => {
  const { grade, root } = scratchCourse({
    'exercises/two/spec.yaml': TWO_SINKS,
    'rubrics/two/rubric.yaml': 'version: 1\n',
    'rubrics/two/solution.sql': DEAR + COUNTS,
  });
  expect(grade('check exercises/two --write --seeds 1').status).toBe(0);
  expect(readFileSync(join(root, 'exercises/two/spec.yaml'), 'utf8')).toBe(TWO_SINKS + KINDS);
});

test.each([
  [`${TWO_SINKS}    kinds: [+I]\n`, 'say whose kinds these are'],
  [`${TWO_SINKS}    kinds: { deer: [+I] }\n`, '`deer` is not one of `sinks`'],
  [`${TWO_SINKS}batch: SELECT 1\n`, 'each sink has its own output and batch'],
  [`${TWO_SINKS}accepts: [ts]\n`, 'Only SQL can write'],
  [ONE_OUTPUT + KINDS, 'its kinds are a list'],
])('a spec that mixes the two forms is refused (%#)', (spec, message) => {
  expect(courseWith(DEAR, spec).grade('exercises/two').stderr).toContain(message);
});
