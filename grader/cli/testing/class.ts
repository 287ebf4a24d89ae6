// `grade class` in this process, with a stand-in for the checks: the answer `SELECT 7 FROM t` earns 7 of 10.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { folderOf } from '../../gradebook/testing/downloads.ts';
import { classCommand } from '../class.ts';
import { reportFault } from '../exit-status.ts';

vi.mock('../../gradebook/grade/grade-class.ts', async () => {
  const { gradeWork } = await import('../../gradebook/grade/work.ts');
  const { unscoredReport } = await import('../../grading/exercise-report.ts');
  const grade = (exercise, { work }) =>
    gradeWork(exercise, work.get(exercise.id), async (submission) => {
      const score = Number(/SELECT (\d+)/.exec(submission.text)?.[1] ?? 0);
      const { error: _, ...report } = unscoredReport(exercise, submission, 'invalid', { message: '' });
      return { ...report, status: score === 10 ? 'passed' : 'failed', score, source: submission.text };
    });
  const gradeAll = async (exercises, student) => [
    student,
    await Promise.all(exercises.map((one) => grade(one, student))),
  ];
  return {
    gradeClass: async (exercises, students) =>
      new Map(await Promise.all(students.map((one) => gradeAll(exercises, one)))),
  };
});

vi.mock('../output.ts', async (original) => ({ ...(await original()), print: (text) => process.stderr.write(text) }));

export const IDS = ['01-count', '02-join', '03-temporal'];

export const worth = (points: number): string => `SELECT ${points} FROM t`;

const SPEC = `version: 1
tables: { t: { columns: { n: INT } } }
output: { mode: append, columns: { n: INT } }
batch: SELECT n FROM t
scenarios: [{ name: one row, events: [{ table: t, row: [5] }], kinds: [+I] }]`;

const PATHS = ['roster', 'sheet', 'overrides', 'times', 'extensions', 'since', 'feedback'];

/** Grades `download` or `download.zip` among these files. A file such as `roster.csv` is passed as that flag. */
export async function gradeClassOf(files, flags = {}) {
  const course = IDS.flatMap((id) => [
    [`exercises/${id}/spec.yaml`, SPEC],
    [`exercises/${id}/submission.sql`, 'SELECT starter FROM t'],
  ]);
  const root = folderOf({ ...Object.fromEntries(course), ...files });
  flags.prepare?.(root);
  const fileFor = (flag) => flags[flag] ?? Object.keys(files).find((name) => name.startsWith(`${flag}.`));
  const paths = PATHS.filter(fileFor).map((flag) => [flag, join(root, fileFor(flag))]);
  const output = join(root, 'output');
  const source = join(root, fileFor('download') ?? 'download');
  let said = '';
  const spy = vi.spyOn(process.stderr, 'write').mockImplementation((text) => {
    said += text;
    return true;
  });
  const defaults = { exercises: join(root, 'exercises'), format: 'json', seed: 1, engine: 'reference', output };
  const status = await classCommand(source, { ...defaults, ...flags, ...Object.fromEntries(paths) }).catch(reportFault);
  spy.mockRestore();
  const text = existsSync(output) ? readFileSync(output, 'utf8') : undefined;
  const each = (read) =>
    Object.fromEntries(JSON.parse(text).students.map((student) => [student.student, read(student)]));
  return { root, status, said: said.replaceAll(join(root, '/'), ''), text, each };
}
