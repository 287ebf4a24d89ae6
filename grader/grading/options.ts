import type { Aim } from '../scenarios/search/aim.ts';
import type { Report } from './report.ts';

export type EngineChoice = Report['engine'];

export interface GradeOptions {
  readonly seed?: number;
  readonly engine?: EngineChoice;
  /** Reports hidden scenarios like any other. */
  readonly reveal?: boolean;
  /** With false, a failing generated scenario is reported whole. The verdict is the same. */
  readonly shrink?: boolean;
  /** Adds each written scenario's timeline, with DuckDB's answer after every event. */
  readonly timelines?: boolean;
  /** For a caller that needs only to know whether it passes: what is left after one failure is skipped. */
  readonly stopAtFirstFailure?: boolean;
  /** For an answer that its author calls right: the solution cannot excuse it, and the search has further aims. */
  readonly onTrial?: readonly Aim[];
  /** How a finding's `grade replay` command names the exercise, the submission and the rubrics. */
  readonly paths?: { readonly exercise: string; readonly submission?: string; readonly rubrics?: string };
}
