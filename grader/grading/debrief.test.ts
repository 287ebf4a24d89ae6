import { expect, test } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { readSubmission, submissionFrom } from '../course/submission.ts';
import { debriefOf } from './debrief.ts';

test.each([
  ['00-filter', 'solution.sql', /^It keeps nothing/],
  [
    '01-group-count',
    'solution.sql',
    /^GroupAggregate \(line \d+\) keeps one row for each group. .* grows with each new key/,
  ],
  ['02-regular-join', 'solution.sql', /every row of both inputs. In production, nothing bounds/],
  ['03-temporal', 'solution.sql', /TemporalJoin .* the watermark clears/],
  ['08-state-ttl', 'solution.sql', /the TTL clears/],
  ['07-as-of-operator', 'solution.ts', /held up to .*\d+ values? in list state "\w+".* timers?.* stopped growing/],
])('says what %s keeps', async (id, file, expected) => {
  const paragraphs = await debriefOf(loadExercise(`exercises/${id}`), readSubmission(`rubrics/${id}/${file}`));
  expect(paragraphs.join('\n')).toMatch(expected);
});

test('says nothing of a query that only Flink can run', async () => {
  const answer = submissionFrom('a.sql', "CREATE FUNCTION f AS 'com.example.F';\nSELECT f(user_id) FROM clicks");
  expect(await debriefOf(loadExercise('exercises/01-group-count'), answer)).toEqual([]);
});
