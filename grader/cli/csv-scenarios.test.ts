import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { privateExercise } from '../authoring/release/course-files.ts';
import { handoutOf } from '../authoring/release/handout.ts';
import { loadExercise } from '../course/load.ts';
import { scratchCourse } from './testing/run.ts';

const HOME = 'exercises/20-seeded';
const SPEC = `version: 1
title: Seeded
tables: { clicks: { columns: { n: INT, t: TIMESTAMP(3) }, watermark: { column: t, delay: 0s } } }
output: { mode: append, columns: { n: INT } }
batch: SELECT n FROM clicks WHERE n > 1
scenarios: [{ name: from a seed, csv: { clicks: seeds/open.csv } }]
`;
const rows = (n) => `n,t\n${n},2024-03-01 09:05\n1,2024-03-01 09:00\n`;

/** The rubric stands beside the spec, and the README links to the folder that holds its rows. */
const course = () =>
  scratchCourse({
    [`${HOME}/spec.yaml`]: SPEC,
    [`${HOME}/rubric.yaml`]: 'version: 1\nhidden: [{ name: large, csv: { clicks: seeds/kept.csv } }]\n',
    [`${HOME}/README.md`]: 'See [the data](seeds/).',
    [`${HOME}/submission.sql`]: 'SELECT n FROM clicks WHERE n = 2',
    [`${HOME}/seeds/open.csv`]: rows(2),
    [`${HOME}/seeds/kept.csv`]: rows(987654),
  });

test("a hidden scenario's rows count, and stay hidden", () => {
  const { status, stdout } = course().grade(HOME);
  expect(status).toBe(1);
  expect(stdout).not.toContain('987654');
});

test("a release hands out the spec's rows, and not the rubric's", () => {
  const { root, grade } = course();
  expect(grade('release students --only 20-seeded').status).toBe(0);
  expect(readFileSync(join(root, 'students', HOME, 'seeds/open.csv'), 'utf8')).toBe(rows(2));
  expect(existsSync(join(root, 'students', HOME, 'seeds/kept.csv'))).toBe(false);
});

test("a private grader gets the rubric's rows", async () => {
  const files = privateExercise(await handoutOf(loadExercise(join(course().root, HOME))));
  expect(String(files['rubrics/20-seeded/seeds/kept.csv'])).toBe(rows(987654));
});
