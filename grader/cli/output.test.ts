import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCourse } from './testing/run.ts';

test.skipIf(process.platform === 'win32')('a report that only partly fits leaves the old file as it was', () => {
  const { root } = scratchCourse({ 'out/report.html': 'old' });
  const grade = `'${process.execPath}' '${resolve('bin/grade.js')}' 03-temporal --format html --output out/report.html`;
  const { status, stderr } = spawnSync('sh', ['-c', `ulimit -f 4; ${grade}`], { cwd: root });
  expect([status, readdirSync(join(root, 'out'))]).toEqual([2, ['report.html']]);
  expect(String(stderr)).toContain('Cannot write out/report.html');
  expect(readFileSync(join(root, 'out/report.html'), 'utf8')).toBe('old');
});
