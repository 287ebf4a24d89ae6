import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { submissionFrom } from '../../course/submission.ts';
import { specWith } from '../../course/testing/specs.ts';
import { openPool } from '../../grading/pool.ts';
import { UsageError } from '../../model/errors.ts';
import { gradeClass } from './grade-class.ts';

const exercise = { id: '01', folder: '01', rubricFolder: '01', spec: specWith({}) };

async function gradeTexts(...texts: string[]) {
  const jobs: string[] = [];
  const openWorker = () => {
    const pool = openPool(new URL('./fixtures/fragile-worker.js', import.meta.url), { size: 1 });
    const run = (job, limit) => {
      jobs.push(job.submission.text);
      return pool.run(job, job.submission.text === 'hang' ? 500 : limit);
    };
    return { ...pool, run };
  };
  const students = texts.map((text, n) => ({
    student: `${n}`,
    work: new Map([['01', { submission: submissionFrom('01.sql', text) }]]),
  }));
  const reports = [...(await gradeClass([exercise], students, {}, openWorker)).values()].flat();
  return { jobs, reports };
}

test('a worker that dies or hangs costs that exercise alone, and gives no zero', async () => {
  const { reports } = await gradeTexts('a', 'die', 'hang', 'b', 'c', 'd');
  expect(reports.map(({ status }) => status)).toEqual(['passed', 'ungraded', 'ungraded', 'passed', 'passed', 'passed']);
  expect(reports[1]).toMatchObject({ score: null, error: { message: expect.stringContaining('crashed') } });
  expect(reports[2].error.message).toContain('was stopped');
});

test('the job of a worker that was killed is tried again', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'rowkind-killed-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { reports } = await gradeTexts(`die unless there is ${join(folder, 'marker')}`);
  expect(reports).toMatchObject([{ status: 'passed' }]);
});

test('grades equal texts once, and keeps the digest of each file', async () => {
  const { jobs, reports } = await gradeTexts('a\n', '\ufeffa\r\n', 'a\n');
  expect(jobs).toHaveLength(1);
  expect(new Set(reports.map(({ submission }) => submission.sha256)).size).toBe(2);
});

test("a fault of the course stops the class, as the course's", async () => {
  await expect(gradeTexts('a', 'break the course', 'b')).rejects.toThrow(UsageError);
});
