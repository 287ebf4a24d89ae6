import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { loadExercise } from '../course/load.ts';
import { submissionFrom } from '../course/submission.ts';
import { gradeExercise } from '../grading/grade-exercise.ts';

const [, EXAMPLE] = /```ts\n([\s\S]*?)```/.exec(readFileSync('docs/operators.md', 'utf8'));

const NAMED_TABLES = `import type { Operator } from 'rowkind';
export default {
  keyBy: { a: (row) => row.id, b: (row) => row.name.length },
  processElement({ table, row }, ctx) {
    if (table === 'a') ctx.collect({ id: row.id + ctx.key });
    // @ts-expect-error: only a has this column.
    else ctx.collect({ id: row.id });
    // @ts-expect-error: not a kind.
    ctx.collect(row, 'INSERT');
  },
} satisfies Operator<{ a: { id: number }; b: { name: string } }, number>;`;

it("the manual's example passes its exercise", async () => {
  const exercise = loadExercise('grader/sandbox/fixtures/unpaid-orders');
  expect(await gradeExercise(exercise, submissionFrom('submission.ts', EXAMPLE))).toMatchObject({ status: 'passed' });
});

it("the manual's example and every operator of the course type-check under strict", () => {
  const folder = mkdtempSync(join(tmpdir(), 'rowkind-types-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'example.ts'), EXAMPLE);
  writeFileSync(join(folder, 'named-tables.ts'), NAMED_TABLES);
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: 'es2023',
    module: 'preserve',
    types: [],
    allowImportingTsExtensions: true,
    paths: { rowkind: [resolve('grader/sandbox/api.ts')] },
  };
  const include = ['.', resolve('exercises'), resolve('rubrics')];
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions, include }));
  const tsc = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], { encoding: 'utf8' });
  expect([tsc.status, tsc.stdout]).toEqual([0, '']);
});
