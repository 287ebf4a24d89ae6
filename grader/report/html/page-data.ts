// What a page is given, as JSON. The components in view/ draw it in the browser.
import type { Timeline } from '../../checks/finding.ts';
import type {
  ClassReport,
  ExerciseReport,
  ExerciseStatus,
  Report,
  ReportedError,
  StudentReport,
} from '../../grading/report.ts';
import type { ExerciseTally } from '../tally.ts';

export type PageData = StudentData | ReplayData | ClassData;

export interface StudentData {
  readonly page: 'student';
  readonly report: Report & Partial<StudentReport>;
}

export interface ReplayData {
  readonly page: 'replay';
  readonly title: string;
  readonly timelines: readonly Timeline[];
  readonly file?: string;
  readonly source?: string;
  readonly error?: ReportedError;
}

export interface ClassData extends Pick<ClassReport, 'unplaced' | 'notes'> {
  readonly page: 'class';
  readonly students: readonly GridRow[];
  readonly tallies: readonly ExerciseTally[];
  /** The fragments that the cells refer to: see fragments.ts. */
  readonly blocks: readonly string[];
}

export interface GridRow extends Omit<StudentReport, 'exercises'> {
  readonly handedInNothing: boolean;
  readonly cells: readonly GridCell[];
}

export interface GridCell {
  readonly status: ExerciseStatus;
  readonly score: number | null;
  /** With `--since`, where the score has changed. */
  readonly was?: number | null;
  /** Set where the instructor decided it. */
  readonly set?: 'overridden' | 'excused';
  /** A mark for each check. */
  readonly marks: string;
  /** The same in words. */
  readonly said: string;
  /** The number of the fragment that holds its `PackedExercise`. */
  readonly report: number;
}

/** An exercise's report, with the numbers of fragments in place of what many students share. */
export interface PackedExercise extends Omit<ExerciseReport, 'checks' | 'timelines'> {
  readonly checks: number;
  readonly timelines: readonly number[];
}

export const FRAGMENTS_PER_BLOCK = 64;
