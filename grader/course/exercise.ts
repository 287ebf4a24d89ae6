import type { ChangelogMode, RowKind } from '../model/change.ts';
import type { InputEvent, Table } from '../model/table.ts';
import type { Column } from '../model/types.ts';

export type Language = 'sql' | 'ts';

export const CHECK_NAMES = ['changelog', 'convergence', 'state'] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export type ExpectedKinds =
  | { readonly timed: false; readonly kinds: readonly RowKind[] }
  /** One list for each event, then one for the end of input. */
  | { readonly timed: true; readonly steps: readonly (readonly RowKind[])[] };

export interface Scenario {
  readonly name: string;
  readonly origin: 'written' | 'generated' | 'hidden';
  readonly events: readonly InputEvent[];
  readonly expected?: ExpectedKinds;
  readonly disorder: boolean;
}

export interface Output {
  readonly mode: ChangelogMode;
  readonly columns: readonly Column[];
  readonly sink?: { readonly connector: string; readonly primaryKey?: readonly string[] };
  readonly compare: 'exact' | 'net';
  readonly converge: 'at-end' | 'every-event';
}

/** As much of a spec as `grade replay` needs. */
export interface ReplaySpec {
  readonly title?: string;
  readonly accepts: readonly Language[];
  readonly tables: readonly Table[];
  readonly scenarios: readonly Scenario[];
  readonly output?: Output;
  readonly sha256: string;
}

export interface Spec extends ReplaySpec {
  readonly title: string;
  readonly output: Output;
  readonly batch: string;
  readonly state?: { readonly clock: 'frozen' | 'running' };
}

export interface CheckRule {
  readonly points: number;
  /** The points count only if this other check passes too. */
  readonly needs?: CheckName;
}

export interface Rubric {
  readonly checks: Readonly<Partial<Record<CheckName, CheckRule>>>;
  readonly hints: readonly string[];
  readonly hidden: readonly Scenario[];
  /** Mutants of the solution that are right answers too. */
  readonly equivalent: readonly { readonly mutant: string; readonly reason: string }[];
  readonly sha256: string;
}

export interface Exercise {
  /** The name of its folder. */
  readonly id: string;
  readonly folder: string;
  /** Where its rubric is, or would be. */
  readonly rubricFolder: string;
  readonly spec: Spec;
  readonly rubric?: Rubric;
}

export interface Submission {
  /** The file's name, without its folder. */
  readonly file: string;
  readonly language: Language;
  readonly text: string;
  readonly sha256: string;
}
