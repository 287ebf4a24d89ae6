// `grade class` from the folder to the written report, with every check, shrinking and diagnosis.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { courseExercises, loadExercise } from '../../course/load.ts';
import { secondsOf } from '../measure.ts';
import { writeClass } from '../students.ts';
import { amount, duration, type Figure, memory, type Settings, tenfold } from '../table.ts';

const GOAL_MINUTES = 5;
const GOAL_AGAIN_SECONDS = 10;
const RESUBMITTERS = 10;
const SAMPLE_MILLISECONDS = 500;

interface Run {
  readonly folder: string;
  readonly seconds: number;
  readonly megabytes: number | undefined;
}

export async function wholeClass({ quick, scratch }: Settings): Promise<Figure[]> {
  const exercises = courseExercises().map((folder) => loadExercise(folder));
  const students = quick ? 50 : 1000;
  const gradeClassOf = (size: number, flags: readonly string[] = []): Promise<Run> => {
    const folder = join(course, `class-of-${size}`);
    writeClass(folder, exercises, size);
    return gradeClass(course, folder, flags);
  };
  // In a copy of the course, no verdict is kept from before.
  const course = join(scratch, 'course');
  for (const part of ['exercises', 'rubrics']) cpSync(part, join(course, part), { recursive: true });
  const small = await gradeClassOf(students / 10, ['--no-cache']);
  const { seconds, megabytes, folder } = await gradeClassOf(students);
  for (const student of readdirSync(folder).slice(0, RESUBMITTERS)) {
    for (const file of readdirSync(join(folder, student))) appendFileSync(join(folder, student, file), '\n');
  }
  const again = await gradeClass(course, folder, []);
  return [
    {
      work: `A class of ${amount(students)} by ${exercises.length} exercises`,
      ours: duration(seconds),
      ...(!quick && { goal: { text: `under ${GOAL_MINUTES} min`, met: seconds < GOAL_MINUTES * 60 } }),
    },
    memory(megabytes, 1000),
    tenfold(`  ${amount(students / 10)} to ${amount(students)} students`, small.seconds, seconds),
    {
      work: `The same class again, after ${RESUBMITTERS} students hand in anew`,
      ours: duration(again.seconds),
      ...(!quick && { goal: { text: `under ${GOAL_AGAIN_SECONDS} s`, met: again.seconds < GOAL_AGAIN_SECONDS } }),
    },
  ];
}

async function gradeClass(course: string, folder: string, flags: readonly string[]): Promise<Run> {
  const output = ['--format', 'json', '--output', `${folder}.json`];
  const args = [
    join('bin', 'grade.js'),
    'class',
    folder,
    '--exercises',
    join(course, 'exercises'),
    ...output,
    ...flags,
  ];
  let peak = 0;
  const seconds = await secondsOf(async () => {
    const grader = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] });
    const sampler = setInterval(() => {
      peak = Math.max(peak, megabytesOf(grader.pid));
    }, SAMPLE_MILLISECONDS);
    const [status] = await once(grader, 'exit').finally(() => clearInterval(sampler));
    // It is 0 only if every answer got a grade.
    if (status !== 0) throw new Error(`grade class ended with status ${status}.`);
  });
  return { folder, seconds, megabytes: peak || undefined };
}

/** The resident memory of a process and its workers together. It is 0 where there is no `ps`. */
function megabytesOf(pid: number | undefined): number {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = (stdout ?? '').split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([own, parent]) => own === pid || parent === pid);
  return family.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0) / 1024;
}
