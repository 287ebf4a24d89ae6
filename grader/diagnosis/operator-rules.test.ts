import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';

/** Grades a right answer with one mistake put in, on the written scenarios alone. */
async function diagnosesOf(file, right, wrong) {
  const text = readFileSync(`rubrics/${file}`, 'utf8');
  expect(text).toContain(right);
  const exercise = loadExercise(`exercises/${file.split('/')[0]}`);
  const spec = { ...exercise.spec, generate: undefined, state: undefined };
  const report = await gradeExercise(
    { ...exercise, spec },
    submissionFrom('submission.ts', text.replace(right, wrong)),
  );
  expect(report.status).toBe('failed');
  const findings = Object.values(report.checks).flatMap((check) => check.findings);
  return [...new Set(findings.filter(({ diagnosis }) => diagnosis).map(({ code }) => code))];
}

const AS_OF = '07-as-of-operator/correct/maps-by-time.ts';
const TOTALS = '13-retract-operator/solution.ts';
const TIMER = 'ctx.registerEventTimeTimer(row.order_time)';

it.each([
  [AS_OF, TIMER, 'this.onTimer(row.order_time, ctx)', ['emits-before-watermark', 'stale-version']],
  [AS_OF, 'from <= time', 'from < time', ['boundary-excluded']],
  [TOTALS, "...before }, '-U'", "...after }, '-U'", ['retracts-new-value']],
  [TOTALS, 'if (before) ctx', 'if (false) ctx', ['update-without-retraction']],
  [TOTALS, 'after.subscribers === 0', 'false', ['emptied-group-kept']],
  [TOTALS, '? 1 : -1', '? 1 : 1', ['retraction-added']],
])('%s with %s changed to %s is diagnosed', async (file, right, wrong, codes) => {
  expect(await diagnosesOf(file, right, wrong)).toEqual(codes);
});

it.each([
  [AS_OF, 'inForce?.[1] ?? null', 'null'],
  [AS_OF, 'inForce?.[1] ?? null', 'inForce ? inForce[1] * 2 : null'],
  [AS_OF, '=> b - a', '=> a - b'],
  ['07-as-of-operator/solution.ts', 'findLast', 'find'],
  [AS_OF, TIMER, ''],
  [TOTALS, 'sign * row.fee', 'row.fee'],
  [TOTALS, "...before }, '-D'", "...before }, '-U'"],
])('%s with %s changed to %s has another mistake, and gets no diagnosis', async (file, right, wrong) => {
  expect(await diagnosesOf(file, right, wrong)).toEqual([]);
});
