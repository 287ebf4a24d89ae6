// A built version of the grader with its own course, as the benchmark runs it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Report } from '../grading/report.ts';
import { UsageError } from '../model/errors.ts';
import { secondsOf } from './measure.ts';

const PARTS = ['package.json', 'bin', 'dist', 'exercises', 'rubrics'];
const SAMPLE_MILLISECONDS = 500;

export interface ClassRun {
  readonly seconds: number;
  readonly megabytes: number | undefined;
  readonly passed: number;
  /** The report, as it was written. */
  readonly report: string;
}

/** It runs from a copy, so it starts with nothing cached, and leaves nothing in the original. */
export class Checkout {
  readonly original: string;
  readonly #copy: string;

  constructor(original: string, copy: string) {
    const lacking = [...PARTS, 'node_modules'].find((part) => !existsSync(join(original, part)));
    if (lacking)
      throw new UsageError(`${original} has no ${lacking}. Name a checkout, and run \`npm ci\` in it first.`);
    this.original = resolve(original);
    this.#copy = copy;
    for (const part of PARTS) cpSync(join(original, part), join(copy, part), { recursive: true });
    symlinkSync(resolve(original, 'node_modules'), join(copy, 'node_modules'), 'junction');
  }

  get exerciseIds(): string[] {
    return readdirSync(this.path('exercises'));
  }

  path(...parts: string[]): string {
    return join(this.#copy, ...parts);
  }

  /** `grade class` from the folder to the written report, with every check, shrinking and diagnosis. */
  async gradeClass(folder: string, flags: readonly string[] = []): Promise<ClassRun> {
    const output = `${folder}.json`;
    const args = [this.path('bin', 'grade.js'), 'class', folder, '--format', 'json', '--output', output, ...flags];
    let peak = 0;
    const seconds = await secondsOf(async () => {
      const grader = spawn(process.execPath, args, { cwd: this.#copy, stdio: ['ignore', 'ignore', 'inherit'] });
      const sampler = setInterval(() => {
        peak = Math.max(peak, megabytesOf(grader.pid));
      }, SAMPLE_MILLISECONDS);
      const [status] = await once(grader, 'exit').finally(() => clearInterval(sampler));
      // It is 0 only if every answer got a grade.
      if (status !== 0) throw new Error(`grade class of ${this.original} ended with status ${status}.`);
    });
    const report = readFileSync(output, 'utf8');
    const { students }: { students: Pick<Report, 'exercises'>[] } = JSON.parse(report);
    const passed = students.flatMap(({ exercises }) => exercises).filter(({ status }) => status === 'passed').length;
    return { seconds, megabytes: peak || undefined, passed, report };
  }
}

/** The resident memory of a process and its workers together. It is 0 where there is no `ps`. */
function megabytesOf(pid: number | undefined): number {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = (stdout ?? '').split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([own, parent]) => own === pid || parent === pid);
  return family.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0) / 1024;
}
