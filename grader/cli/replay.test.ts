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

test('--state shows what each operator holds and waits for, under the ids of grade explain', () => {
  const { grade } = scratchCourse();
  const target = 'exercises/03-temporal --submission answers/correct.sql';
  const { stdout } = grade(`replay ${target} --state`);
  expect(stdout.slice(stdout.indexOf('  Event 2'), stdout.indexOf('  Event 3'))).toMatchInlineSnapshot(`
    "  Event 2: orders +I(1, EUR, 100.00, 09:30:00)
        watermark: orders 09:20:00
        #4 TemporalJoin (line 3, watermark 09:00:00) holds:
          waiting rows of orders  EUR  (1, EUR, 100.00, 09:30:00)
          versions of rates       EUR  (EUR, 1.1000, 09:00:00)
          timers                  EUR  09:30:00
          (1, EUR, 100.00, 09:30:00) waits for \`orders\` and \`rates\` to reach 09:30:00

    "
  `);
  const { id } = grade(`explain ${target} --format json`)
    .json()
    .nodes.find(({ operator }) => operator === 'TemporalJoin');
  const { event, dropped, operators } = grade(`replay ${target} --state --format json`).json().steps[1];
  expect([event, dropped]).toEqual([2, []]);
  expect(operators.find((operator) => operator.id === id)).toMatchObject({
    entries: [{ key: 'EUR' }, { key: 'EUR' }],
    timers: [{ key: 'EUR', time: expect.stringMatching(/^2024-/) }],
  });
});

test('a late row and an eviction are marked without --state', () => {
  const sql = `SET 'table.exec.state.ttl' = '1h';
    SELECT total, COUNT(*) AS n FROM (SELECT SUM(amount) OVER (ORDER BY order_time) AS total FROM orders) GROUP BY total`;
  const order = (id, time) => `- { table: orders, row: [${id}, EUR, 5, "2024-03-01 ${time}:00"] }\n`;
  const rows = `${order(1, '09:00')}${order(2, '10:00')}${order(3, '08:00')}- { wait: 2h }`;
  const { stdout } = scratchCourse({ 'a.sql': sql, 'rows.yaml': rows }).grade(
    'replay 03-temporal --submission a.sql --input rows.yaml',
  );
  expect(stdout).toMatch(
    /\n +3 .* dropped as late: \(3, EUR, 5.00, 08:00:00\)\n +4 +wait 2h +TTL evicts from groups: 5.00 -> COUNT=1\n/,
  );
});

test("--state shows an operator's own state and timers", () => {
  const operator = `export default {
    keyBy: { orders: (order) => order.currency },
    processElement({ row }, ctx) {
      ctx.listState('ids').add({ id: row.order_id });
      ctx.registerEventTimeTimer(ctx.timestamp);
    },
    onTimer() {},
  };`;
  const { stdout } = scratchCourse({ 'a.ts': operator }).grade('replay 03-temporal --submission a.ts --state');
  expect(stdout.slice(stdout.indexOf('  Event 2'), stdout.indexOf('  Event 3'))).toMatchInlineSnapshot(`
    "  Event 2: orders +I(1, EUR, 100.00, 09:30:00)
        watermark: orders 09:20:00
        #1 Your operator (watermark 09:20:00) holds:
          list state "ids"  EUR  { id: 1 }
          timers            EUR  09:30:00
          the timer of EUR waits for \`orders\` to reach 09:30:00

    "
  `);
});
