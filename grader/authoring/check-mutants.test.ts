import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCourse } from '../cli/testing/run.ts';
import { isFlinkInstalled } from '../flink/installation.ts';
import { checkExercise } from './check-exercise.ts';
import { templateFor } from './template.ts';

test.skipIf(!isFlinkInstalled())(
  'the mutants of a solution that only Flink can run are graded there',
  async () => {
    const files = templateFor('pages');
    const { root } = scratchCourse({
      'exercises/pages/spec.yaml': files['exercises/pages/spec.yaml'].replace('generate: {}', ''),
      'rubrics/pages/rubric.yaml': 'version: 1',
      'rubrics/pages/solution.sql': 'SELECT page, COUNT(*) + GROUP_ID() AS n FROM visits GROUP BY page',
    });
    const { problems, mutants } = await checkExercise(join(root, 'exercises/pages'), { engine: 'auto', seeds: [1] });
    expect(problems).toEqual([]);
    expect(mutants).toMatchObject({ failed: 2, refused: 0 });
  },
  180_000,
);
