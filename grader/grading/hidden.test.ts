import { expect, test, vi } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { failed, passed, stopped } from '../report/testing/reports.ts';
import { gradeExercise } from './grade-exercise.ts';
import { withHiddenGrade } from './hidden.ts';

vi.mock('./grade-exercise.ts');

const SEED = 987_654_321;
const SECRET = [{ code: 'wrong-rows', message: 'The secret row differs.', replay: `grade replay --seed ${SEED}` }];

test.each([
  [passed('01'), 'passed', 10],
  [failed('01', SECRET), 'failed', 4],
  [stopped('01', 'invalid', 'The secret row crashed it.'), 'invalid', 0],
  [stopped('01', 'ungraded', 'The secret row is beyond us.'), 'ungraded', null],
])(
  'a pass at home takes the verdict of the secret seed, and nothing else of it (%#)',
  async (secret, status, score) => {
    vi.mocked(gradeExercise).mockImplementation(async (_, __, { seed }) => (seed === SEED ? secret : passed('01')));
    const exercise = loadExercise('exercises/01-group-count');
    const report = await withHiddenGrade(exercise, submissionFrom('a.sql', 'SELECT 1'), passed('01'), SEED);
    expect(report).toMatchObject({ status, score });
    expect(JSON.stringify(report)).not.toMatch(new RegExp(`secret|${SEED}`));
  },
);
