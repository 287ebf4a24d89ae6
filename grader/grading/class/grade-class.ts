import type { Student } from '../../course/class/find-class.ts';
import { sha256 } from '../../course/decode.ts';
import type { Exercise, Submission } from '../../course/exercise.ts';
import { UsageError } from '../../model/errors.ts';
import { unscoredReport } from '../exercise-report.ts';
import { gradeExercise } from '../grade-exercise.ts';
import type { GradeOptions } from '../options.ts';
import { openPool, type Pool } from '../pool.ts';
import type { ExerciseReport } from '../report.ts';
import { JOB_TIME_LIMIT_MS, WORKER_HEAP_MB } from './limits.ts';
import { gradeWork } from './work.ts';
import type { Job, JobResult } from './worker.ts';

export interface ClassOptions extends Pick<GradeOptions, 'seed' | 'engine' | 'shrink' | 'timelines'> {
  readonly rubrics?: string;
  /** Called after each exercise of each student. */
  readonly onProgress?: () => void;
}

export type Workers = Pool<Job, JobResult>;

/** Each student's reports, in the order of `exercises`. */
export async function gradeClass(
  exercises: readonly Exercise[],
  students: readonly Student[],
  options: ClassOptions,
  openWorkers: () => Workers = () =>
    openPool(new URL('./class-worker.js', import.meta.url), { heapMb: WORKER_HEAP_MB }),
): Promise<Map<Student, ExerciseReport[]>> {
  // One JVM serves the whole class, and it belongs to this process.
  const workers = options.engine === 'flink' ? undefined : openWorkers();
  const grader = new ClassGrader(options, workers);
  const reports = new Map(students.map((student): [Student, ExerciseReport[]] => [student, []]));
  // Exercise by exercise, so that a worker's caches stay warm.
  const queue = exercises
    .flatMap((exercise, index) => [...reports].map(([student, own]) => ({ exercise, index, student, own })))
    .values();
  const drain = async (): Promise<void> => {
    for (const { exercise, index, student, own } of queue) {
      own[index] = await gradeWork(exercise, student.work.get(exercise.id), (submission) =>
        grader.grade(exercise, submission),
      );
      options.onProgress?.();
    }
  };
  try {
    await Promise.all(Array.from({ length: workers?.size ?? 1 }, drain));
    return reports;
  } finally {
    // After a fault of the course, leave the other loops nothing to start.
    Array.from(queue);
    await workers?.close();
  }
}

class ClassGrader {
  readonly #options: ClassOptions;
  readonly #workers: Workers | undefined;
  readonly #graded = new Map<string, Promise<ExerciseReport>>();
  readonly #shared = new Map<string, object>();
  #here: Promise<unknown> = Promise.resolve();

  constructor(options: ClassOptions, workers: Workers | undefined) {
    this.#options = options;
    this.#workers = workers;
  }

  /** The same text is graded once, whoever hands it in. */
  async grade(exercise: Exercise, submission: Submission): Promise<ExerciseReport> {
    const { sha256: digest, ...content } = submission;
    const key = sha256(JSON.stringify([exercise.id, content]));
    const graded = this.#graded.get(key) ?? this.#gradeAnew(exercise, submission);
    this.#graded.set(key, graded);
    const { file, language } = submission;
    return { ...(await graded), submission: { file, language, sha256: digest } };
  }

  async #gradeAnew(exercise: Exercise, submission: Submission): Promise<ExerciseReport> {
    const { seed, engine, shrink, timelines, rubrics } = this.#options;
    const options = { seed, engine, shrink, timelines };
    const job: Job = { folder: exercise.folder, rubrics, submission, options: { ...options, engine: 'reference' } };
    let report = this.#workers && (await gradeIn(this.#workers, exercise, job));
    if (!report || (engine === 'auto' && report.error?.code === 'unsupported')) {
      const turn = this.#here.then(() => gradeExercise(exercise, submission, options));
      this.#here = turn;
      report = await turn;
    }
    return {
      ...report,
      checks: this.#share(report.checks),
      ...(report.timelines && { timelines: report.timelines.map((one) => this.#share(one)) }),
    };
  }

  /** Different texts mostly fail in the same ways, so a large class keeps one copy of each explanation. */
  #share<T extends object>(value: T): T {
    const key = sha256(JSON.stringify(value));
    if (!this.#shared.has(key)) this.#shared.set(key, value);
    return this.#shared.get(key) as T;
  }
}

/** A worker that dies or hangs proves nothing about the answer, so that is no zero. */
async function gradeIn(workers: Workers, exercise: Exercise, job: Job): Promise<ExerciseReport> {
  const result = await workers.run(job, JOB_TIME_LIMIT_MS).catch((error: Error) => error);
  if ('report' in result) return result.report;
  if ('courseFault' in result) throw new UsageError(result.courseFault);
  const what =
    result.name === 'AbortError' ? `was stopped after ${JOB_TIME_LIMIT_MS / 1000} s` : 'crashed or ran out of memory';
  return unscoredReport(exercise, job.submission, 'ungraded', {
    message: `The grader ${what} on this submission.`,
    code: 'grader-stopped',
  });
}
