import type { CheckTask } from './check-worker.ts';
import type { CheckOptions, Soundness } from './soundness.ts';

/** Checks exercises on every core, and yields the results in the order of the folders. */
export async function* checkCourse(folders: readonly string[], options: CheckOptions): AsyncGenerator<Soundness> {
  // Each worker would start a JVM of its own.
  if (folders.length === 1 || options.engine !== 'reference') {
    const { checkExercise } = await import('./check-exercise.ts');
    for (const folder of folders) yield checkExercise(folder, options);
    return;
  }
  const { openPool } = await import('../grading/pool.ts');
  const pool = openPool<CheckTask, Soundness>(new URL('./check-worker.js', import.meta.url), { size: folders.length });
  const results = folders.map((folder) => pool.run({ folder, options }));
  // A failure is thrown in its turn, below. Until then it must not count as unhandled.
  void Promise.allSettled(results);
  try {
    yield* results;
  } finally {
    await pool.close();
  }
}
