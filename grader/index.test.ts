import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { grade, replay, UsageError } from 'rowkind';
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

test('replay runs an operator on the events of a test, and rejects where it throws', async () => {
  const text = `export default {
    keyBy: { clicks: (click) => click.user_id },
    processElement({ row }, ctx) { ctx.collect({ user_id: row.page.toLowerCase(), n: 1 }); },
  };`;
  const run = (page) =>
    replay('exercises/01-group-count', {
      submission: { file: 'a.ts', text },
      input: [{ table: 'clicks', row: ['X', page, '2024-03-01 09:00:00'] }],
    });
  expect(await run('X')).toMatchObject({
    changelog: [{ event: 1, kind: '+I', row: ['x', 1] }],
    result: [['x', 1]],
    batch: [['X', 1]],
  });
  await expect(run(null)).rejects.toMatchObject({ message: expect.stringContaining('a.ts:3'), cause: { event: 1 } });
});
