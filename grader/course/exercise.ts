import type { ChangelogMode, RowKind } from '../model/change.ts';
import type { Place } from '../model/errors.ts';
import type { InputEvent, Table } from '../model/table.ts';
import type { Column } from '../model/types.ts';
import type { GenerateSpec } from './generate/rules.ts';

/** A `changelog` is a prediction: the changes that a given query emits, written out. */
export type Language = 'sql' | 'ts' | 'changelog';

export const CHECK_NAMES = ['changelog', 'convergence', 'state'] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

export type ExpectedKinds =
  | { readonly timed: false; readonly kinds: readonly RowKind[] }
  /** One list for each event, then one for the end of input. */
  | { readonly timed: true; readonly steps: readonly (readonly RowKind[])[] };

export interface Scenario {
  readonly name: string;
  readonly origin: 'written' | 'generated' | 'searched' | 'hidden';
  readonly events: readonly InputEvent[];
  readonly expected?: ExpectedKinds;
  /** Where the spec has several sinks. `sinkSpecs` makes each one's the scenario's `expected`. */
  readonly expectedBySink?: ReadonlyMap<string, ExpectedKinds> | undefined;
  readonly disorder: boolean;
  /** The CSV files that hold its rows, from the folder of its spec or rubric. */
  readonly files?: readonly string[];
  /** With `converge: every-event`, the result is compared only this often before the last event. */
  readonly stops?: number;
  /** What makes a searched input again, as `--scenario` takes it, and why the exercise allows that input. */
  readonly searched?: { readonly id: string; readonly allowed: string };
  /** Set where its events are some of another's. */
  readonly partOf?: Scenario;
}

/** Whether a person wrote it. */
export function isAuthored({ origin }: Scenario): boolean {
  return origin === 'written' || origin === 'hidden';
}

export interface Output {
  readonly mode: ChangelogMode;
  readonly columns: readonly Column[];
  readonly sink?: { readonly connector: string; readonly primaryKey?: readonly string[] };
  readonly compare: 'exact' | 'net';
  readonly converge: 'at-end' | 'every-event';
}

/** One of the tables that a spec's `sinks` asks for. */
export interface SinkPart {
  readonly sinkTable: string;
  readonly output: Output;
  readonly batch: string;
  readonly batchLocation: string;
}

/** As much of a spec as `grade replay` needs. */
export interface ReplaySpec {
  readonly title?: string;
  readonly accepts: readonly Language[];
  readonly tables: readonly Table[];
  readonly scenarios: readonly Scenario[];
  readonly output?: Output;
  /** The table that `output` is about, where the submission may write to several. */
  readonly sinkTable?: string;
  /** Each is graded as a spec of its own: see `course/sinks.ts`. The other fields are the first one's. */
  readonly sinks?: readonly SinkPart[] | undefined;
  readonly generate?: GenerateSpec;
  readonly sha256: string;
}

export interface Spec extends ReplaySpec {
  readonly title: string;
  readonly output: Output;
  readonly batch: string;
  /** Where `batch` stands, as `file:line:column`, for an error in it. */
  readonly batchLocation?: string;
  readonly state?: { readonly clock: 'frozen' | 'running' };
}

/** Whether a spec that was read for a replay is a whole one. */
export function hasBatch(spec: ReplaySpec): spec is Spec {
  return 'batch' in spec;
}

export function checksOf(spec: Spec): CheckName[] {
  return CHECK_NAMES.filter((name) => name !== 'state' || spec.state);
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
  /** Exactly the checks that the starter fails, and codes that are among its findings. */
  readonly starter?: { readonly fails: readonly CheckName[]; readonly diagnosis: readonly string[] };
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
  /** Decoded and tidied, with the file's own line and column numbers. */
  readonly text: string;
  /** Of the file's bytes. */
  readonly sha256: string;
  /** Set where the file cannot be an answer: it is empty, too large or not text. */
  readonly problem?: { readonly code: string; readonly message: string };
  /** Set where the file may be a right answer, but is not UTF-8 in a place that matters. */
  readonly unreadable?: { readonly message: string; readonly place: Place };
  /** For the report, where another file could have been meant. */
  readonly note?: string;
}
