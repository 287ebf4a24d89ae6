import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, UsageError } from 'rowkind';
import { expect, test } from 'vitest';
import { scratchCourse } from './cli/testing/run.ts';

test('the library gives the report that the command prints, from a file or from text', async () => {
  const course = scratchCourse();
  const [exercise, file] = [join(course.root, 'exercises', '03-temporal'), join(course.root, 'answers', 'correct.sql')];
  const printed = course.grade('exercises/03-temporal --submission answers/correct.sql --format json').json();
  expect(printed.score).toBe(10);
  expect(await grade(exercise, { submission: file })).toEqual(printed);
  expect(await grade(exercise, { submission: { file: 'correct.sql', text: readFileSync(file, 'utf8') } })).toEqual(
    printed,
  );
});

test('it rejects where the call is at fault', async () => {
  await expect(grade('no-such-exercise')).rejects.toBeInstanceOf(UsageError);
});
