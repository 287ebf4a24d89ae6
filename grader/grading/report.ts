import manifest from '../../package.json' with { type: 'json' };
import type { Finding, JsonEvent, Timeline } from '../checks/finding.ts';
import type { CheckName, Language } from '../course/exercise.ts';
import { total } from '../model/arrays.ts';
import type { EngineName } from '../model/trace.ts';

export type ExerciseStatus = 'passed' | 'failed' | 'invalid' | 'missing' | 'ungraded';

export interface CheckReport {
  readonly status: 'passed' | 'failed' | 'skipped';
  readonly score: number;
  readonly maxScore: number;
  readonly findings: readonly Finding[];
  /** The engine that gave this verdict. Absent where the check was skipped. */
  readonly engine?: EngineName;
  /** Set where the check passed, but its points depend on this other one, which did not. */
  readonly needs?: CheckName;
}

export interface ReportedError {
  readonly message: string;
  readonly code?: string;
  readonly line?: number;
  readonly column?: number;
  /** The text of that line of the submission. */
  readonly source?: string;
  /** The scenario in which it happened, its input, and the command that replays it. Never a hidden one's. */
  readonly scenario?: string;
  readonly input?: readonly JsonEvent[];
  readonly replay?: string;
  /** Where the engine can tell: the event at which it crashed, and what was logged up to then. */
  readonly event?: number | 'end';
  readonly logs?: readonly { readonly event: number | 'end'; readonly text: string }[];
}

export interface ExerciseReport {
  readonly id: string;
  readonly title: string;
  readonly status: ExerciseStatus;
  /** Null where the exercise is ungraded. */
  readonly score: number | null;
  readonly maxScore: number;
  readonly submission?: {
    readonly file: string;
    readonly language: Language;
    readonly sha256: string;
    /** What `--submission` takes to find it. Only on a class's page, and not for a file in an archive. */
    readonly path?: string;
  };
  readonly spec: { readonly sha256: string };
  readonly rubric?: { readonly sha256: string };
  /** `changelog` and `convergence` always; `state` where the spec asks for it. */
  readonly checks: Readonly<Partial<Record<CheckName, CheckReport>>>;
  readonly error?: ReportedError;
  /** Sentences for the student that are no failure, such as which of two files was graded. */
  readonly notes?: readonly string[];
  /** After a pass, in a report for a person: what the answer keeps in state, and what that would cost. */
  readonly debrief?: readonly string[];
  /** The visible scenarios with DuckDB's answer after every event, where a format asked for them. */
  readonly timelines?: readonly Timeline[];
  /** The submission's text, where a format asked for `timelines`. */
  readonly source?: string;
  /** Set where the instructor gave the score. */
  readonly overridden?: true;
  /** Set where the instructor took it out of this student's maximum. Its `score` and `maxScore` are then 0. */
  readonly excused?: true;
  /** With `--since`, where the score has changed: the old one, and what is not as it was then. */
  readonly was?: number | null;
  readonly changed?: readonly Cause[];
}

export type Cause = 'answer' | 'spec' | 'rubric' | 'seed' | 'override' | 'grader';

export interface Deduction {
  readonly points: number;
  /** Whole sentences, for the student. */
  readonly reason: string;
}

export interface Report {
  readonly version: 1;
  readonly grader: string;
  readonly engine: EngineName | 'auto';
  readonly seed: number;
  readonly score: number;
  readonly maxScore: number;
  /** The points of the ungraded exercises, which are in `maxScore` and may yet be earned. */
  readonly pending: number;
  readonly exercises: readonly ExerciseReport[];
}

export interface StudentReport extends Report {
  readonly student: string;
  /** The student's id in the LMS, from the download's file names or the roster. */
  readonly lmsId?: string;
  /** Moodle's number for the student in this one assignment. It is also the `lmsId`, where no other is known. */
  readonly participantId?: string;
  readonly name?: string;
  readonly group?: string;
  readonly assignment?: string;
  /** When the work was handed in, in ISO 8601. */
  readonly handedIn?: string;
  /** What goes to the gradebook: the score less the deductions. Null while anything is ungraded. */
  readonly final?: number | null;
  /** With `--since`, where it has changed. */
  readonly finalWas?: number | null;
  readonly deductions?: readonly Deduction[];
}

export interface ClassReport {
  readonly version: 1;
  readonly students: readonly StudentReport[];
  /** Files that were not graded, each with the reason. */
  readonly unplaced?: readonly { readonly file: string; readonly reason: string }[];
  /** Sentences for the instructor, such as whose hand-in has no known time. */
  readonly notes?: readonly string[];
}

export const GRADER_VERSION: string = manifest.version;

/** Fixed, so that a student's machine and CI agree. */
export const DEFAULT_SEED = 1;

/** Among an exercise's notes whenever its rubric brought no hidden scenario. */
export const FURTHER_SCENARIOS_NOTE = 'The final grade may include further scenarios.';

export function buildReport(
  exercises: readonly ExerciseReport[],
  { seed = DEFAULT_SEED, engine = 'reference' }: Partial<Pick<Report, 'seed' | 'engine'>> = {},
): Report {
  const score = total(exercises, (exercise) => exercise.score ?? 0);
  const maxScore = total(exercises, (exercise) => exercise.maxScore);
  const pending = total(exercises, (exercise) => (exercise.score === null ? exercise.maxScore : 0));
  return { version: 1, grader: GRADER_VERSION, engine, seed, score, maxScore, pending, exercises };
}
