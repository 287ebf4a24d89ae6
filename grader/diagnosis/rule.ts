import type { BatchModel } from '../batch/model.ts';
import type { Finding } from '../checks/finding.ts';
import type { CheckName, Scenario, Spec, Submission } from '../course/exercise.ts';
import type { Place } from '../model/errors.ts';
import type { Trace } from '../model/trace.ts';
import type { Row } from '../model/values.ts';

/** One failed check, and the replay that failed it. */
export interface Failure {
  readonly spec: Spec;
  readonly model: BatchModel;
  readonly submission: Submission;
  readonly scenario: Scenario;
  readonly trace: Trace;
  /** DuckDB's answer on the scenario, in the spec's output columns. */
  readonly expected: readonly Row[];
  readonly check: CheckName;
  /** What the check itself found. */
  readonly findings: readonly Finding[];
}

export interface Diagnosis {
  /** Stable and kebab-case: rubrics and class summaries name it. */
  readonly code: string;
  /** The cause, in the rows and times of the case. It names the idea that is missing, never the solution. */
  readonly message: string;
  readonly place?: Place | undefined;
  readonly event?: number | 'end' | undefined;
}

/** A wrong diagnosis is worse than none: a rule answers only where the failure holds positive evidence for it. */
export type Rule = (failure: Failure) => Diagnosis | undefined | Promise<Diagnosis | undefined>;

/** The rules that may explain each check, the most specific first: the first to answer is reported. */
export type Rules = Readonly<Record<CheckName, readonly Rule[]>>;

/** The check's own finding with one of these codes. */
export function findingOf({ findings }: Failure, ...codes: readonly string[]): Finding | undefined {
  return findings.find(({ code }) => codes.includes(code));
}
