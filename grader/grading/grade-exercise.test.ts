import { describe, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { readRubric } from '../course/read-rubric.ts';
import { submissionFrom } from '../course/submission.ts';
import { COUNT_SPEC, clicks, specWith } from '../course/testing/specs.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { flinkEngine } from '../flink/flink-engine.ts';
import { InvalidSubmission } from '../model/errors.ts';
import { FORMATS } from '../report/formats.ts';
import { gradeExercise } from './grade-exercise.ts';
import { buildReport, FURTHER_SCENARIOS_NOTE } from './report.ts';

const counting = (count) => `SELECT name, ${count} AS n FROM clicks GROUP BY name`;

/** A counting operator that first runs these statements. */
const operator = (statements = '') => `export default {
  keyBy: { clicks: (click) => click.name },
  processElement({ row }, ctx) {
    ${statements}
    const seen = ctx.valueState('seen');
    const before = seen.value() ?? 0;
    seen.update(before + 1);
    if (before > 0) ctx.collect({ name: row.name, n: before }, '-U');
    ctx.collect({ name: row.name, n: before + 1 }, before > 0 ? '+U' : '+I');
  },
};`;

function grade(text, { spec: changes = {}, rubric, ...options } = {}) {
  const spec = specWith({ accepts: ['sql', 'ts'], ...changes });
  const read = rubric && readRubric(stringify({ version: 1, ...rubric }), spec);
  const exercise = { id: 'count', folder: 'exercises/count', rubricFolder: 'rubrics/count', spec, rubric: read };
  return gradeExercise(exercise, submissionFrom('answer', text), options);
}

const codes = ({ findings }) => findings.filter(({ diagnosis }) => !diagnosis).map(({ code }) => code);

describe('points', () => {
  test('are equal without a rubric', async () => {
    expect(await grade(counting('COUNT(*) + 1'))).toMatchObject({ status: 'failed', score: 5, maxScore: 10 });
  });

  test('can depend on another check, while the status stays its own', async () => {
    const rubric = { checks: { changelog: { points: 3, needs: 'convergence' }, convergence: { points: 6 } } };
    expect(await grade(counting('COUNT(*)'), { rubric })).toMatchObject({ status: 'passed', score: 9 });
    expect((await grade(counting('COUNT(*) + 1'), { rubric })).checks.changelog).toMatchObject({
      status: 'passed',
      score: 0,
      needs: 'convergence',
    });
  });
});

test('wrong columns fail convergence alone, and are reported once', async () => {
  const scenarios = [...COUNT_SPEC.scenarios, { name: 'z', events: clicks('z') }];
  const { checks } = await grade('SELECT name, COUNT(*) FROM clicks GROUP BY name', { spec: { scenarios } });
  expect([codes(checks.changelog), codes(checks.convergence)]).toEqual([[], ['wrong-columns']]);
});

test('a language that the exercise does not take is invalid', async () => {
  const report = await grade(operator(), { spec: { accepts: ['sql'] } });
  expect(report).toMatchObject({ status: 'invalid', error: { code: 'language-not-accepted' } });
});

test('an operator that keeps its data in a module variable fails convergence', async () => {
  const kept = 'ctx.valueState = () => ({ value: () => counts[row.name], update: (n) => { counts[row.name] = n; } });';
  const text = `const counts = {};\n${operator(`ctx = { collect: ctx.collect.bind(ctx) }; ${kept}`)}`;
  const { checks } = await grade(text);
  expect([codes(checks.changelog), codes(checks.convergence)]).toEqual([[], ['lost-on-restart']]);
});

test('a crash comes with its event and what was logged up to it', async () => {
  const { error } = await grade(operator("console.log(row.name); if (row.name === 'y') throw new Error('no');"));
  const logs = [
    { event: 1, text: 'x' },
    { event: 2, text: 'y' },
  ];
  expect(error).toMatchObject({ code: 'crash', scenario: 'x, y, x', event: 2, logs });
});

test('a fault of our own is ungraded, never a zero', async () => {
  const prepare = vi.spyOn(referenceEngine, 'prepare').mockRejectedValueOnce(new TypeError('x is undefined'));
  const report = await grade(counting('COUNT(*)'));
  prepare.mockRestore();
  expect(report).toMatchObject({ status: 'ungraded', score: null, error: { code: 'internal-error' } });
  expect(buildReport([report])).toMatchObject({ score: 0, maxScore: 10, pending: 10 });
});

test('a query that Flink runs is ungraded, not invalid, where the state check refuses it', async () => {
  const prepare = referenceEngine.prepare;
  const spies = [
    vi.spyOn(flinkEngine, 'prepare').mockImplementation(prepare),
    vi.spyOn(referenceEngine, 'prepare').mockRejectedValue(new InvalidSubmission('syntax-error', 'No.')),
  ];
  const report = await grade(counting('COUNT(*)'), { spec: { state: { clock: 'frozen' } }, engine: 'flink' });
  for (const spy of spies) spy.mockRestore();
  expect(report).toMatchObject({ status: 'ungraded', error: { message: expect.stringContaining('Flink runs') } });
});

describe('generated scenarios', () => {
  const spec = { generate: {} };
  const inputs = ({ checks }) => checks.convergence.findings.find(({ timeline }) => timeline).timeline.steps.length - 1;

  test('catch an answer that fits only the written ones, and are shrunk', async () => {
    const tuned = counting('LEAST(COUNT(*), 2)');
    expect((await grade(tuned)).status).toBe('passed');
    expect(inputs(await grade(tuned, { spec }))).toBe(3);
    expect(inputs(await grade(tuned, { spec, shrink: false }))).toBeGreaterThan(3);
  });

  test('show the fewest events that crash', async () => {
    const { status, error } = await grade(
      operator("if (ctx.valueState('seen').value() === 2) throw new Error('three');"),
      { spec },
    );
    expect(status).toBe('invalid');
    expect(error).toMatchObject({ line: 4, input: { length: 3 }, replay: expect.stringContaining('--events') });
  });
});

describe('a `batch` that fails on a single row, which no scenario is', () => {
  const spec = {
    batch: counting('COUNT(*) + (SELECT CAST(0 / (COUNT(*) - 1) AS INT) FROM clicks)'),
    generate: {},
  };

  test.each([
    ['convergence', counting('COUNT(*) + 1')],
    ['changelog', operator("ctx.collect({ name: row.name, n: 0 }, '-D');")],
  ])('does not stop the shrinking of a %s failure from ending in a grade', async (check, text) => {
    const scenarios = [{ name: 'empty', events: [{ wait: '1s' }] }];
    const { checks } = await grade(text, { spec: { ...spec, scenarios }, timelines: true });
    expect(checks[check].status).toBe('failed');
  });

  test('leaves a gap in a timeline', async () => {
    const { status, timelines } = await grade(counting('COUNT(*)'), { spec, timelines: true });
    expect([status, timelines[0].steps.map(({ batch }) => batch?.length)]).toEqual(['passed', [undefined, 2, 2, 2]]);
  });
});

describe('a hidden scenario', () => {
  const MARKER = 'zzmarkerzz';
  const rubric = { hidden: [{ name: `${MARKER} name`, events: clicks(MARKER, MARKER), kinds: ['+I', '-U', '+U'] }] };
  const onMarker = (statements) => operator(`if (row.name.length > 5) { console.log(row.name); ${statements} }`);

  async function everyFormat(exercise) {
    const formats = await Promise.all(Object.values(FORMATS).map((load) => load()));
    const context = { now: new Date(0), env: {} };
    const texts = formats.map((format) => format.student?.(buildReport([exercise]), context) ?? '');
    return texts.join('\n');
  }

  test.each([
    ['wrong rows', 'failed', counting('COUNT(*) * CHAR_LENGTH(name)')],
    ['an SQL crash', 'invalid', counting("COUNT(CASE WHEN name > 'z' THEN CAST(name AS INT) ELSE 0 END)")],
    ['a wrong retraction', 'failed', onMarker("ctx.collect({ name: row.name, n: 0 }, '-D');")],
    ['a column named after a value', 'failed', onMarker('ctx.collect({ name: row.name, n: 0, [row.name]: 1 });')],
    ['a throw', 'invalid', onMarker('throw new Error(row.name);')],
    ['a limit', 'invalid', onMarker('for (;;) console.log(row.name);')],
  ])('gives nothing away through %s, unless revealed', async (_, status, text) => {
    const report = await grade(text, { rubric, timelines: true });
    expect(report.status).toBe(status);
    expect(await everyFormat(report)).not.toContain(MARKER);
    expect(await everyFormat(await grade(text, { rubric, reveal: true }))).toContain(MARKER);
  });

  test("gives nothing away through DuckDB's errors", async () => {
    const batch = counting("COUNT(CASE WHEN name > 'z' THEN CAST(name AS INT) ELSE 0 END)");
    const message = (reveal) => grade(counting('COUNT(*)'), { rubric, spec: { batch }, reveal }).catch(String);
    expect(await message(false)).toMatch(/^Error: The course fails on one of its hidden scenarios/);
    expect(await message(true)).toContain(MARKER);
  });

  test('is announced whenever none was run', async () => {
    expect((await grade(counting('COUNT(*)'))).notes).toEqual([FURTHER_SCENARIOS_NOTE]);
    expect((await grade(counting('COUNT(*)'), { rubric })).notes).toBeUndefined();
  });
});

test("timelines hold DuckDB's answer after every event", async () => {
  const { timelines } = await grade(counting('COUNT(*)'), { timelines: true });
  expect(timelines[0].steps.map(({ batch }) => batch.toSorted().join(' '))).toEqual([
    'x,1',
    'x,1 y,1',
    'x,2 y,1',
    'x,2 y,1',
  ]);
});

test("a student's text cannot act on a terminal or a CI runner", async () => {
  const hostile = JSON.stringify('\x1b[2J\n::error::a\r##[error]b');
  const { student } = await FORMATS.text();
  for (const statements of [
    `console.log(${hostile}); ctx.collect({ name: ${hostile}, n: 1 });`,
    `throw new Error(${hostile});`,
  ]) {
    const text = student(buildReport([await grade(operator(statements))]), { width: 50 });
    expect(text).toContain('error::a');
    expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}|##\[/u);
    expect(text).not.toMatch(/^\s*::/m);
  }
});
