// Keeps a class's verdicts between runs, so that a regrade grades only what is new. A verdict is reused only if the
// grader, the options and every file of the exercise are the same bytes, so the report is what a fresh run gives.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { readCached, writeCached } from '../../course/cache.ts';
import { sha256 } from '../../course/decode.ts';
import type { Exercise } from '../../course/exercise.ts';
import { ifPossible, isFile, isFolder } from '../../course/files.ts';
import { commandIn } from '../../course/released.ts';
import type { GradeOptions } from '../../grading/options.ts';
import type { ExerciseReport } from '../../grading/report.ts';

let graderDigest: string | undefined;

/** One exercise's verdicts, by a key that stands for the answer. */
export class KeptVerdicts {
  readonly #file: string;
  readonly #basis: string | undefined;
  readonly #verdicts: Map<string, ExerciseReport>;
  #isSaved = true;

  constructor(exercise: Exercise, options: GradeOptions) {
    const { id, folder, rubricFolder } = exercise;
    this.#file = join(
      folder,
      '..',
      '..',
      '.cache',
      'verdicts',
      `${id}-${sha256(JSON.stringify(options)).slice(0, 16)}`,
    );
    this.#basis = ifPossible(() => {
      // In a build, this module stands among all of the grader's code.
      graderDigest ??= digestOf(dirname(fileURLToPath(import.meta.url)));
      return JSON.stringify([
        graderDigest,
        process.versions,
        options,
        id,
        commandIn(folder),
        digestOf(folder),
        digestOf(rubricFolder),
      ]);
    });
    const kept = this.#basis === undefined ? undefined : readCached(this.#file, this.#basis);
    this.#verdicts = kept ? deserialize(kept) : new Map();
  }

  get(key: string): ExerciseReport | undefined {
    return this.#verdicts.get(key);
  }

  add(key: string, report: ExerciseReport): void {
    // Its worker may have been killed, and next time it may run.
    if (report.status === 'ungraded') return;
    this.#verdicts.set(key, report);
    this.#isSaved = false;
  }

  save(): void {
    if (this.#isSaved || this.#basis === undefined) return;
    this.#isSaved = true;
    writeCached(this.#file, this.#basis, serialize(this.#verdicts));
  }
}

function digestOf(folder: string): string {
  const paths = isFolder(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort() : [];
  const files = paths.filter((path) => isFile(join(folder, path)));
  return sha256(JSON.stringify(files.map((path) => [path, sha256(readFileSync(join(folder, path)))])));
}
