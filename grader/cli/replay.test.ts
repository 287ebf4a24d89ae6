import { expect, test } from 'vitest';
import { COUNT_SPEC, specText } from '../course/testing/specs.ts';
import { scratchCourse } from './testing/run.ts';

const COUNT = 'SELECT name, COUNT(*) AS n FROM clicks GROUP BY name';
const { tables, scenarios } = COUNT_SPEC;

const courseWith = (submission, spec = JSON.stringify({ tables, scenarios })) =>
  scratchCourse({ 'exercises/count/spec.yaml': spec, 'exercises/count/submission.sql': submission });

test('JSON holds the mode, the columns and each change with its event', () => {
  expect(courseWith(COUNT).grade('replay exercises/count --format json').json()).toEqual({
    mode: 'updating',
    columns: [
      { name: 'name', type: 'STRING' },
      { name: 'n', type: 'BIGINT' },
    ],
    changelog: [
      { event: 1, kind: '+I', row: ['x', 1] },
      { event: 2, kind: '+I', row: ['y', 1] },
      { event: 3, kind: '-U', row: ['x', 1] },
      { event: 3, kind: '+U', row: ['x', 2] },
    ],
  });
});

test('text shows the changes and what they fold to', () => {
  expect(courseWith(COUNT).grade('replay exercises/count').stdout).toMatchInlineSnapshot(`
    "The query is updating.

    Scenario "x, y, x"

      #    input         emitted
      1    clicks +I(x)  +I(x, 1)
      2    clicks +I(y)  +I(y, 1)
      3    clicks +I(x)  -U(x, 1)
                         +U(x, 2)
      end  end of input

      clicks: (name)
      emitted: (name, n)

      The changelog: +I(x,1) +I(y,1) -U(x,1) +U(x,2)

      The changelog, folded: 2 rows
        name  n
        y     1
        x     2
    "
  `);
});

test('an upsert sink shows its topic, with tombstones, and compacted', () => {
  const sql = `CREATE TABLE singles (name STRING, n BIGINT, PRIMARY KEY (name) NOT ENFORCED)
    WITH ('connector' = 'upsert-kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'kafka', 'key.format' = 'json', 'value.format' = 'json');
    INSERT INTO singles ${COUNT} HAVING COUNT(*) = 1`;
  const { stdout } = courseWith(sql).grade('replay exercises/count');
  expect(stdout.slice(stdout.indexOf('  The topic'))).toMatchInlineSnapshot(`
    "  The topic of singles: 3 records
        offset  key  value
        0       (x)  (x, 1)
        1       (y)  (y, 1)
        2       (x)  null (tombstone)

      The topic, compacted: 1 record
        offset  key  value
        1       (y)  (y, 1)
    "
  `);
});

test.each([
  ['SELECT nope FROM clicks', 1, { line: 1, column: 8 }],
  ['SELECT PARSE_JSON(name) FROM clicks', 3, { code: 'unsupported' }],
])('%s exits %i with an error', (sql, status, error) => {
  const run = courseWith(sql).grade('replay exercises/count --format json');
  expect(run.status).toBe(status);
  expect(run.json()).toMatchObject({ error });
});

test.each([
  ['--scenario nope', 'There is no scenario "nope"'],
  ['--events 1,4', '--events takes numbers from 1 to 3'],
])('%s is refused', (flags, message) => {
  const run = courseWith(COUNT).grade(`replay exercises/count ${flags}`);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("a finding's command replays its counterexample", () => {
  const { grade, write } = courseWith('', specText({ generate: {} }));
  write('my answer.sql', COUNT.replace('COUNT(*)', 'LEAST(COUNT(*), 2)'));
  const [exercise] = grade('exercises/count --submission "my answer.sql" --seed 7 --format json').json().exercises;
  const { replay, timeline } = exercise.checks.convergence.findings.find((finding) => finding.replay);
  expect(timeline.steps.filter(({ input }) => input)).toHaveLength(3);
  expect(grade(`${replay.replace('grade', '')} --format json`).json().changelog).toEqual(
    timeline.steps.flatMap(({ event, changes }) => changes.map((change) => ({ event, ...change }))),
  );
});

test("HTML also holds DuckDB's answer, where the spec has a batch query", () => {
  const batch = "SELECT 'from DuckDB' AS name, 1 AS n";
  expect(courseWith(COUNT, specText({ batch })).grade('replay count --format html').stdout).toContain('from DuckDB');
  expect(courseWith(COUNT).grade('replay count --format html').status).toBe(0);
});

test("--input replays the student's rows, with DuckDB's answer beside the result", () => {
  const { grade, write } = courseWith(COUNT.replace('COUNT(*)', 'LEAST(COUNT(*), 2)'), specText({}));
  write('rows.csv', 'name\nb\na\nb\nb\n');
  const { stdout, status } = grade('replay count --input rows.csv');
  expect(status).toBe(0);
  expect(stdout.slice(stdout.indexOf('  The changelog, folded'))).toMatchInlineSnapshot(`
    "  The changelog, folded: 2 rows  |  DuckDB's answer: 2 rows
        name  n                      |    name  n
        a     1                      |    a     1
        b     2                      |    b     3

      Your changelog, folded, differs from the batch answer: 1 row changed.
    "
  `);
});
