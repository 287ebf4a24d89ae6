// What the page and the server say to each other, as JSON.
import type { JsonEvent, Timeline } from '../checks/finding.ts';
import type { Language } from '../course/exercise.ts';
import type { ExerciseReport, ReportedError } from '../grading/report.ts';
import type { RowKind } from '../model/change.ts';

export interface CourseInfo {
  /** In the order of study. `assignment` is the title of the one that it belongs to. */
  readonly exercises: readonly { readonly id: string; readonly title: string; readonly assignment?: string }[];
  /** The exercise that the command named. */
  readonly start?: string;
  readonly functions: readonly string[];
}

export interface TableInfo {
  readonly name: string;
  /** The stored ones. */
  readonly columns: readonly { readonly name: string; readonly type: string }[];
  readonly computed: readonly string[];
  readonly kinds: readonly RowKind[];
  readonly hasWatermark: boolean;
}

/** All that a student may know of an exercise. */
export interface ExerciseInfo {
  readonly id: string;
  readonly title: string;
  readonly readme: string;
  readonly hints: readonly string[];
  readonly accepts: readonly Language[];
  /** Of the file that `grade` takes. */
  readonly language: Language;
  readonly tables: readonly TableInfo[];
  /** The written ones. */
  readonly scenarios: readonly string[];
}

export type Progress = Pick<ExerciseReport, 'status' | 'score' | 'maxScore'>;

/** A file that the page edits. */
export interface Stored<T> {
  readonly file: string;
  readonly value: T;
  /** A digest of the file's bytes, or null where there is no file yet. */
  readonly version: string | null;
}

/** It is carried out only if the file is still at `version`. Otherwise the reply is 409, with the file as it is. */
export type Save<T> = Pick<Stored<T>, 'value' | 'version'>;

export interface Draft {
  readonly language: Language;
  readonly text: string;
}

export interface ReplayQuestion extends Draft {
  /** A written scenario's name, or events. */
  readonly input: string | readonly JsonEvent[];
}

export interface OriginQuestion extends ReplayQuestion {
  readonly sink?: string;
  readonly step: number;
  readonly change: number;
}

export interface ReplayAnswer {
  /** One for each table that the answer writes to. */
  readonly timelines?: readonly Timeline[];
  readonly error?: ReportedError;
}

/** The body of every reply from 400 on, but for 403 and 409. */
export interface Problem {
  readonly problem: string;
}
