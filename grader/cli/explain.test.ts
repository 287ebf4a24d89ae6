import { expect, test } from 'vitest';
import { COUNT_SPEC } from '../course/testing/specs.ts';
import { scratchCourse } from './testing/run.ts';

const COUNT = 'SELECT name, COUNT(*) AS n\nFROM clicks GROUP BY name';

const courseWith = (submission, file = 'submission.sql') =>
  scratchCourse({ 'exercises/count/spec.yaml': JSON.stringify(COUNT_SPEC), [`exercises/count/${file}`]: submission });

test("JSON has Flink's operators and kinds, with their keys, state and lines", () => {
  const { mode, nodes } = courseWith(COUNT).grade('explain exercises/count --format json').json();
  expect(mode).toBe('updating');
  expect(nodes).toMatchObject([
    { id: 1, operator: 'TableSourceScan', inputs: [], kinds: ['+I'], upsertKey: null, state: null, line: 2 },
    {
      id: 2,
      operator: 'GroupAggregate',
      inputs: [1],
      kinds: ['+I', '+U'],
      upsertKey: ['name'],
      state: { bound: 'keys' },
    },
  ]);
});

test('text says where updates start, and that a replay also shows -U', () => {
  const { stdout, status } = courseWith(COUNT).grade('explain exercises/count --stages');
  expect(status).toBe(0);
  expect(stdout).toContain('GroupAggregate (line 1) is the first operator that makes the query updating.');
  expect(stdout).toMatch(/^#2 GroupAggregate .*└─ #1 TableSourceScan /ms);
  expect(stdout).toContain('each +U comes with its -U');
  expect(stdout.match(/^After \w+/gm)).toHaveLength(6);
});

test('a refused query has no plan, and neither has an operator', () => {
  const refused = courseWith('SELECT nme FROM clicks').grade('explain exercises/count --format json');
  expect([refused.status, refused.json().error]).toMatchObject([1, { line: 1, column: 8 }]);
  expect(courseWith('export default {}', 'submission.ts').grade('explain exercises/count').status).toBe(2);
});

test('a finding of growing state names the operator that keeps it', () => {
  const { grade } = scratchCourse({
    'both.sql': 'SELECT a.name, COUNT(*) AS n\nFROM clicks a\nJOIN clicks b ON a.name = b.name GROUP BY a.name',
    'count/spec.yaml': JSON.stringify({ ...COUNT_SPEC, state: { clock: 'frozen' } }),
  });
  const { findings } = grade('count --submission both.sql --format json').json().exercises[0].checks.state;
  expect(findings.find(({ code }) => code === 'state-grows').message).toContain(
    'Join (line 3) keeps every row of both inputs. To see every operator, run:\n  grade explain count',
  );
});

test('a finding names the operator at fault, and a command that runs', () => {
  const { grade } = scratchCourse({
    'regular.sql':
      'SELECT o.order_id, o.amount * r.rate AS amount_usd\nFROM orders o\nJOIN rates r ON o.currency = r.currency',
  });
  const { checks } = grade('exercises/03-temporal --submission regular.sql --format json').json().exercises[0];
  const { message } = checks.changelog.findings.find(({ code }) => code === 'wrong-mode');
  expect(message).toContain('Its updates start at TableSourceScan of rates (line 3), and go on through Join (line 3).');
  expect(grade(message.split('\n  grade ')[1]).stdout).toContain('Nothing bounds the state of Join (line 3)');
});
