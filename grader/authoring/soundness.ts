import type { Finding, JsonEvent } from '../checks/finding.ts';
import type { EngineChoice } from '../grading/options.ts';

export interface CheckOptions {
  readonly seeds: readonly number[];
  readonly engine: EngineChoice;
  readonly rubrics?: string | undefined;
}

/** Why an exercise is not shown to be sound. */
export interface Problem {
  /** `broken`: a file of the course is at fault. `ungraded`: the engine cannot run an answer. */
  readonly kind: 'broken' | 'ungraded' | 'unsound';
  /** Names the file, the reason and the fix. */
  readonly message: string;
  readonly findings?: readonly Finding[];
  /** An input to add as a scenario. */
  readonly events?: readonly JsonEvent[];
}

export interface MutantCounts {
  /** Those that ran and failed a check. */
  readonly failed: number;
  /** Those that the engine refused, or could not run. */
  readonly refused: number;
  readonly equivalent: number;
  readonly survived: number;
}

/** What `grade check` found out about one exercise. It is sound if it has no problems. */
export interface Soundness {
  readonly id: string;
  readonly problems: readonly Problem[];
  /** Advice that is no failure. */
  readonly notes: readonly string[];
  /** Absent where a broken file stopped the check. */
  readonly answers?: { readonly right: number; readonly wrong: number };
  readonly starters: readonly { readonly file: string; readonly score: number; readonly maxScore: number }[];
  /** Absent where the solution does not pass, so that its mutants say nothing. */
  readonly mutants?: MutantCounts;
}
