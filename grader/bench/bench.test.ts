import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { referenceEngine } from '../engine/reference-engine.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';
import { findAmbiguity } from '../scenarios/ambiguity.ts';
import { withFigures } from './manual.ts';
import { packEvents } from './packed-events.ts';
import { answersTo } from './students.ts';
import { race, tableOf } from './table.ts';
import { eventsOf, QUERIES, taskOf } from './workloads.ts';

const exercise = loadExercise('exercises/03-temporal');

test('no two students hand in the same text', () => {
  expect(new Set(answersTo(exercise, 200).map(({ text }) => text)).size).toBe(200);
});

test('most of a class is right, and the rest fails or is refused', async () => {
  const statuses = [];
  for (const answer of answersTo(exercise, 20)) {
    statuses.push((await gradeExercise(exercise, answer, { stopAtFirstFailure: true })).status);
  }
  expect(new Set(statuses)).toEqual(new Set(['passed', 'failed', 'invalid']));
  expect(statuses.filter((status) => status === 'passed').length).toBeGreaterThanOrEqual(14);
}, 60_000);

test.each(Object.keys(QUERIES))('the stream for the %s has one right answer, which is not empty', async (workload) => {
  const [task, events] = [taskOf(workload), [...eventsOf(workload, 2000)]];
  expect([...packEvents(events)]).toEqual(events);
  expect(findAmbiguity(task.tables, events)).toBeUndefined();
  const { steps } = await (await referenceEngine.prepare(task)).replay(events);
  expect(steps.flatMap(({ changes }) => changes).length).toBeGreaterThan(30);
});

test('a replay that is long enough to be packed starts with the steps of a shorter one', async () => {
  const events = [...eventsOf('temporal join', 46_000)];
  const program = await referenceEngine.prepare(taskOf('temporal join'));
  const [long, short] = [await program.replay(packEvents(events)), await program.replay(events.slice(0, 5000))];
  expect(long.steps.slice(0, 5000)).toEqual(short.steps.slice(0, 5000));
  expect(long.steps.slice(-2).map(({ event }) => event)).toEqual([46_000, 'end']);
});

test('a goal is judged only where the rival ran', () => {
  const lines = tableOf([
    race('quick', 0.2, 'flink', 8, 20),
    race('slow', 0.5, 'baseline', 8, 20),
    race('alone', 0.2, 'flink', undefined, 20),
  ]);
  expect(lines).toMatch(/quick +200 ms +8 s +40x +20x or more +met\n/);
  expect(lines).toMatch(/slow .* MISSED\n/);
  expect(lines).toMatch(/alone +200 ms +skipped\n/);
});

test('new figures replace those in the manual, and nothing else', () => {
  const page = readFileSync('docs/speed.md', 'utf8');
  const [start, figures, ...rest] = withFigures(page, [race('  part', 0.2, 'flink', 8, 20)], 'a laptop').split('\n## ');
  expect(figures).toMatch(/^Figures\n\nFrom one run, with a laptop.\n\n\| work .*\n\| --- .*\n[^\n]*\n$/);
  expect(figures).toContain('| &emsp;part | 200 ms |  | 8 s | 40x | 20x or more | met |');
  expect([start, ...rest]).toEqual(page.split('\n## ').toSpliced(1, 1));
});
