// `grade class` from the folder to the written report, with every check, shrinking and diagnosis.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Exercise } from '../../course/exercise.ts';
import { courseExercises, loadExercise } from '../../course/load.ts';
import { secondsOf } from '../measure.ts';
import { writeClass } from '../students.ts';
import { amount, duration, type Figure, memory, type Settings, tenfold } from '../table.ts';

const GOAL_MINUTES = 5;
const SAMPLE_MILLISECONDS = 500;

export async function wholeClass({ quick, scratch }: Settings): Promise<Figure[]> {
  const exercises = courseExercises().map((folder) => loadExercise(folder));
  const students = quick ? 50 : 1000;
  const small = await gradeClassOf(students / 10, exercises, scratch);
  const { seconds, megabytes } = await gradeClassOf(students, exercises, scratch);
  return [
    {
      work: `A class of ${amount(students)} by ${exercises.length} exercises`,
      ours: duration(seconds),
      ...(!quick && { goal: { text: `under ${GOAL_MINUTES} min`, met: seconds < GOAL_MINUTES * 60 } }),
    },
    memory(megabytes, 1000),
    tenfold(`  ${amount(students / 10)} to ${amount(students)} students`, small.seconds, seconds),
  ];
}

async function gradeClassOf(
  students: number,
  exercises: readonly Exercise[],
  scratch: string,
): Promise<{ seconds: number; megabytes: number | undefined }> {
  const folder = join(scratch, `class-of-${students}`);
  writeClass(folder, exercises, students);
  const args = [join('bin', 'grade.js'), 'class', folder, '--format', 'json', '--output', `${folder}.json`];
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
  return { seconds, megabytes: peak || undefined };
}

/** The resident memory of a process and its workers together. It is 0 where there is no `ps`. */
function megabytesOf(pid: number | undefined): number {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' });
  const processes = (stdout ?? '').split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const family = processes.filter(([own, parent]) => own === pid || parent === pid);
  return family.reduce((sum, [, , kilobytes = 0]) => sum + kilobytes, 0) / 1024;
}
