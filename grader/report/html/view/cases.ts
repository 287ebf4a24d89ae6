import type { Finding, Timeline } from '../../../checks/finding.ts';
import type { CheckName } from '../../../course/exercise.ts';
import type { ExerciseReport } from '../../../grading/report.ts';
import { checksOf } from '../../outcomes.ts';

/** One input, with all that the checks found on it. */
export interface Case {
  /** No other case of the report has it. */
  readonly key: string;
  readonly timeline: Timeline;
  readonly replay?: string;
  readonly findings: { readonly check: CheckName; readonly finding: Finding }[];
}

/** A report's findings, sorted so that nothing is said twice. */
export interface Sorted {
  /** Those of each check that no timeline shows. A cause stands under the first check that it fails. */
  readonly general: ReadonlyMap<CheckName, readonly Finding[]>;
  /** The failing ones first, in the order of the findings. */
  readonly cases: readonly Case[];
  /** Whether a scenario with no finding has passed. */
  readonly othersPass: boolean;
}

/** These fail every scenario, and are reported once. */
const FAIL_ALL = ['wrong-columns', 'wrong-sink'];

export function sortFindings(exercise: ExerciseReport): Sorted {
  const causes = new Set<string>();
  const general = new Map<CheckName, Finding[]>();
  const cases = new Map<string, Case>();
  for (const [check, { findings }] of checksOf(exercise)) {
    general.set(check, []);
    // Only the first finding on a scenario carries its timeline.
    let current: Case | undefined;
    for (const finding of findings) {
      const { timeline, replay, scenario } = finding;
      if (timeline) {
        const key = `${scenario}\n${replay}`;
        current = cases.get(key) ?? { key, timeline, replay, findings: [] };
        cases.set(key, current);
      }
      // Each check words a cause in its own way.
      const cause = `${finding.code} ${finding.line}`;
      if (finding.diagnosis && causes.has(cause)) continue;
      if (finding.diagnosis) causes.add(cause);
      if (!finding.diagnosis && current && current.timeline.scenario === scenario)
        current.findings.push({ check, finding });
      else general.get(check)?.push(finding);
    }
  }
  const failing = [...cases.values()];
  const passing = (exercise.timelines ?? [])
    .filter((one) => !failing.some(({ timeline }) => labelOf(timeline) === labelOf(one)))
    .map((timeline) => ({ key: labelOf(timeline), timeline, findings: [] }));
  const othersPass = !exercise.error && ![...general.values()].flat().some(({ code }) => FAIL_ALL.includes(code));
  return { general, cases: [...failing, ...passing], othersPass };
}

/** What tells a timeline from the others of its report. */
export function labelOf({ scenario, sink }: Timeline): string {
  return sink === undefined ? scenario : `${scenario} (into ${sink})`;
}

/** The lines of the submission that the report blames. */
export function faultLines(exercise: ExerciseReport): number[] {
  const findings = checksOf(exercise).flatMap(([, check]) => check.findings);
  return [exercise.error, ...findings].flatMap((fault) => fault?.line ?? []);
}

/** Where a case's timeline opens if no change is marked in it. */
export function firstEventOf({ findings }: Case): Finding['event'] {
  return findings.find(({ finding }) => finding.event !== undefined)?.finding.event;
}
