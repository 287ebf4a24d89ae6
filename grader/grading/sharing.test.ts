import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { shareReplaysOn } from '../engine/shared-replays.ts';
import { gradeExercise } from './grade-exercise.ts';

test.each([
  ['08-state-ttl', 'sql', '--'],
  ['12-upsert-sink', 'sql', '--'],
  ['24-timeout-operator', 'ts', '//'],
])('shared replays change no report of %s', async (id, language, comment) => {
  const [alone, sharing] = [0, 1].map(() => loadExercise(`exercises/${id}`));
  shareReplaysOn(sharing.spec.tables);
  const files = readdirSync(`rubrics/${id}`, { recursive: true }).filter((file) => file.endsWith(`.${language}`));
  expect(files.length).toBeGreaterThan(5);
  for (const file of files) {
    const text = readFileSync(`rubrics/${id}/${file}`, 'utf8');
    await gradeExercise(sharing, submissionFrom(`first.${language}`, text));
    const moved = submissionFrom(`second.${language}`, `${comment} Every line is further down.\n\n${text}`);
    expect(await gradeExercise(sharing, moved), file).toEqual(await gradeExercise(alone, moved));
  }
});
