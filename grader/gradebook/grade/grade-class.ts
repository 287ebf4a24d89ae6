import { availableParallelism } from 'node:os';
import { sha256 } from '../../course/decode.ts';
import type { Exercise, Submission } from '../../course/exercise.ts';
import { unscoredReport } from '../../grading/exercise-report.ts';
import { gradeExercise } from '../../grading/grade-exercise.ts';
import type { GradeOptions } from '../../grading/options.ts';
import { openPool, type Pool } from '../../grading/pool.ts';
import type { ExerciseReport } from '../../grading/report.ts';
import { UsageError } from '../../model/errors.ts';
import type { Student } from '../student.ts';
import { KeptVerdicts } from './kept-verdicts.ts';
import { JOB_TIME_LIMIT_MS, WORKER_HEAP_MB } from './limits.ts';
import { gradeWork } from './work.ts';
import type { Job, JobResult } from './worker.ts';

export interface ClassOptions extends Pick<GradeOptions, 'seed' | 'engine' | 'timelines' | 'reveal'> {
  readonly rubrics?: string;
  /** Reuses the verdicts of earlier runs and keeps this one's, and lets queries with one plan share their replays. */
  readonly cache?: boolean;
  /** Called after each exercise of each student. */
  readonly onProgress?: () => void;
}

/** A pool of one process, so that an exercise's answers stay with the process that holds its batch answers. */
export type Worker = Pool<Job, JobResult>;

function startWorker(): Worker {
  return openPool(new URL('./class-worker.js', import.meta.url), { size: 1, heapMb: WORKER_HEAP_MB });
}

/** Each student's reports, in the order of `exercises`. */
export async function gradeClass<S extends Student>(
  exercises: readonly Exercise[],
  students: readonly S[],
  options: ClassOptions,
  openWorker: () => Worker = startWorker,
): Promise<Map<S, ExerciseReport[]>> {
  const grader = new ClassGrader(options);
  const reports = new Map(students.map((student): [S, ExerciseReport[]] => [student, []]));
  const queues = exercises.map((exercise, index) => ({ exercise, index, waiting: [...reports] }));
  const unstarted = [...queues];
  // A worker takes a whole exercise while there is one, and then helps with the longest that is left.
  const nextQueue = (): (typeof queues)[number] | undefined =>
    unstarted.shift() ??
    queues.toSorted((a, b) => b.waiting.length - a.waiting.length).find(({ waiting }) => waiting.length > 0);

  const drain = async (worker: Worker | undefined): Promise<void> => {
    for (let queue = nextQueue(); queue; queue = nextQueue()) {
      const { exercise, index, waiting } = queue;
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const [{ work }, own] = next;
        own[index] = await gradeWork(exercise, work.get(exercise.id), (submission) =>
          grader.grade(exercise, submission, worker),
        );
        options.onProgress?.();
      }
      grader.keep(exercise);
    }
  };
  // With Flink, one JVM serves the whole class, and it belongs to this process.
  const count = Math.min(availableParallelism(), exercises.length * students.length);
  const workers = options.engine === 'flink' ? [undefined] : Array.from({ length: count }, openWorker);
  try {
    await Promise.all(workers.map(drain));
    return reports;
  } finally {
    // After a fault of the course, the other workers start nothing more.
    for (const { waiting } of queues) waiting.length = 0;
    await Promise.all(workers.map((worker) => worker?.close()));
  }
}

class ClassGrader {
  readonly #options: ClassOptions;
  readonly #graded = new Map<string, Promise<ExerciseReport>>();
  readonly #shared = new Map<string, object>();
  readonly #kept = new Map<Exercise, KeptVerdicts>();
  #here: Promise<unknown> = Promise.resolve();

  constructor(options: ClassOptions) {
    this.#options = options;
  }

  /** The same text is graded once, whoever hands it in. */
  async grade(exercise: Exercise, submission: Submission, worker: Worker | undefined): Promise<ExerciseReport> {
    const { sha256: digest, ...content } = submission;
    const key = sha256(JSON.stringify([exercise.id, content]));
    const graded = this.#graded.get(key) ?? this.#gradeAnew(exercise, submission, worker, key);
    this.#graded.set(key, graded);
    const { file, language } = submission;
    return { ...(await graded), submission: { file, language, sha256: digest } };
  }

  keep(exercise: Exercise): void {
    this.#kept.get(exercise)?.save();
  }

  async #gradeAnew(
    exercise: Exercise,
    submission: Submission,
    worker: Worker | undefined,
    key: string,
  ): Promise<ExerciseReport> {
    const { seed, engine, timelines, reveal } = this.#options;
    const report = worker && (await this.#onReference(exercise, submission, worker, key));
    if (report && !(engine === 'auto' && report.error?.code === 'unsupported')) return report;
    const turn = this.#here.then(() => gradeExercise(exercise, submission, { seed, engine, timelines, reveal }));
    this.#here = turn;
    return this.#compact(await turn);
  }

  /** Only these verdicts are kept, since we cannot tell when Flink has changed. */
  async #onReference(exercise: Exercise, submission: Submission, worker: Worker, key: string): Promise<ExerciseReport> {
    const { seed, timelines, reveal, rubrics, cache = false } = this.#options;
    const options = { seed, engine: 'reference', timelines, reveal } as const;
    if (cache && !this.#kept.has(exercise)) this.#kept.set(exercise, new KeptVerdicts(exercise, options));
    const kept = this.#kept.get(exercise);
    const earlier = kept?.get(key);
    if (earlier) return this.#compact(earlier);
    const report = this.#compact(
      await gradeIn(worker, exercise, { folder: exercise.folder, rubrics, submission, options, share: cache }),
    );
    kept?.add(key, report);
    return report;
  }

  #compact(report: ExerciseReport): ExerciseReport {
    const shown = report.timelines?.map((timeline) => this.#share(timeline));
    return { ...report, checks: this.#share(report.checks), ...(shown && { timelines: shown }) };
  }

  /** Different texts mostly fail in the same ways, so a large class keeps one copy of each explanation. */
  #share<T extends object>(value: T): T {
    const key = sha256(JSON.stringify(value));
    if (!this.#shared.has(key)) this.#shared.set(key, value);
    return this.#shared.get(key) as T;
  }
}

/** A worker that dies or hangs proves nothing about the answer, so that is no zero. */
async function gradeIn(worker: Worker, exercise: Exercise, job: Job): Promise<ExerciseReport> {
  const result = await worker.run(job, JOB_TIME_LIMIT_MS).catch((error: Error) => error);
  if ('report' in result) return result.report;
  if ('courseFault' in result) throw new UsageError(result.courseFault);
  const what =
    result.name === 'AbortError' ? `was stopped after ${JOB_TIME_LIMIT_MS / 1000} s` : 'crashed or ran out of memory';
  return unscoredReport(exercise, job.submission, 'ungraded', {
    message: `The grader ${what} on this submission, in two tries.`,
    code: 'grader-stopped',
  });
}
