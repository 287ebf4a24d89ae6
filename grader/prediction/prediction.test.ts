import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findExercises, loadExercise } from '../course/load.ts';
import { readRubric } from '../course/read-rubric.ts';
import { readSpec } from '../course/read-spec.ts';
import { readSubmission, submissionFrom } from '../course/submission.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { rowToJson } from '../model/format.ts';
import { predictionEngine } from './prediction-engine.ts';

const [count, window] = ['25-predict-count', '27-predict-window'].map((id) => loadExercise(join('exercises', id)));

async function changesOf({ spec }, engine, text) {
  const program = await engine.prepare({ text, file: '', tables: spec.tables, outputColumns: spec.output.columns });
  const { steps, columns } = await program.replay(spec.scenarios[0].events);
  return steps.map(({ changes }) => changes.map(({ kind, row }) => kind + JSON.stringify(rowToJson(row, columns))));
}

function predicted(exercise, text) {
  const engine = predictionEngine(exercise.spec.scenarios);
  return changesOf(exercise, engine, submissionFrom('submission.changelog', text).text);
}

describe('small differences in typing', () => {
  test.each([
    '3  loans +I(north, Ulysses)\n  -U(north, 1)\n  +U(north, 2)',
    '3  loans +I(north, Ulysses)  -U(north, 1)  loans 09:00\n  +U(north, 2)',
    '3: -U[north,1], +U[north,2]',
    'Event 3\n- U (north , 1) then + U (north , 2.0).',
    '#3\n-u(North, 1); +u(NORTH, 2)',
    `3.\n-U('north', 1)\n+U("north", '2')`,
    '3\r\n\t–U(north,\u00a01)\r\n\t+U（“north”，2）\r\n',
    '3\n-U north, 1  -- the old row\n+U: north, 2',
    '3\n-U(north, 1) -- and not +I(north, 2)\n# +I(north, 9)\n* `+U(north, 2)`',
    'My answer:\n```\nSCENARIO: A morning at two branches\n3\n-U(north, 1)\n+U(north, 2\n4\n(nothing)\n```',
  ])('%j', async (text) => {
    expect(await predicted(count, text)).toEqual([[], [], ['-U["north",1]', '+U["north",2]'], [], [], [], []]);
  });

  test('a quoted value is taken as it stands', async () => {
    const [changes] = await predicted(count, `1\n+I('NULL', null) +I('a, b) -- c', 1) +I('North', 1)`);
    expect(changes).toEqual(['+I["NULL",null]', '+I["a, b) -- c",1]', '+I["North",1]']);
  });

  test.each(['9:40', '09:40:00', '2024-03-01 09:40:00.000'])('the time %s', async (time) => {
    expect((await predicted(window, `end +I(${time}, 5)`)).at(-1)).toEqual(['+I["2024-03-01 09:40:00.000",5]']);
  });
});

test.each([
  ['1\nU(north, 1)', 'unreadable-line', 2],
  ['1\n-I(north, 1)', 'unreadable-line', 2],
  ['+I(north, 1)', 'change-without-event', 1],
  ['1\n\n+I(north 1)', 'wrong-number-of-values', 3],
  ['1\n+I(1, north)', 'unreadable-value', 2],
  ['7', 'unknown-event', 1],
  ['1\n2\n1', 'repeated-event', 3],
  ['Scenario "an evening"', 'unknown-scenario', 1],
])('%j is refused as %s', async (text, code, line) => {
  await expect(predicted(count, text)).rejects.toMatchObject({ code, place: { line } });
});

const predictions = findExercises(['exercises'])
  .map((folder) => loadExercise(folder))
  .filter(({ spec }) => spec.accepts.includes('changelog'));

test.each(predictions)("$id: the solution is what the README's query emits", async (exercise) => {
  const [, query] = /## The query[\s\S]*?```sql\n([^`]*)/.exec(
    readFileSync(join(exercise.folder, 'README.md'), 'utf8'),
  );
  const solution = readSubmission(join(exercise.rubricFolder, 'solution.changelog'));
  expect(await predicted(exercise, solution.text)).toEqual(await changesOf(exercise, referenceEngine, query));
});

test.each([
  ['accepts: [changelog]', 'accepts: [changelog, sql]', 'Accept `changelog` alone'],
  ['tables:', 'generate: {}\ntables:', 'cannot be checked'],
])('a spec in which %j becomes %j is refused', (old, changed, message) => {
  const text = readFileSync(join(count.folder, 'spec.yaml'), 'utf8').replace(old, changed);
  expect(() => readSpec(text)).toThrow(message);
});

test('a prediction has no hidden scenarios', () => {
  expect(() => readRubric('version: 1\nhidden: [{ name: x, events: [{ wait: 1h }] }]', count.spec)).toThrow(
    'Move it to the spec',
  );
});

test('a prediction in a text file is known by its content', () => {
  expect(submissionFrom('answer.txt', '1  loans +I(north, Emma)\n+I(north, 1)').language).toBe('changelog');
  expect(submissionFrom('answer.txt', '-- +I(north, 1)\nSELECT\n1').language).toBe('sql');
});
