import type { Finding } from '../checks/finding.ts';
import type { ClassReport, ExerciseReport, Report } from '../grading/report.ts';
import { checksOf } from './outcomes.ts';

/** The four outcomes of the first two checks, an answer that fails only `state`, and the statuses without checks. */
export const OUTCOMES = [
  'both right',
  'wrong kind',
  'wrong values',
  'both wrong',
  'state grows',
  'invalid',
  'missing',
  'ungraded',
] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface DiagnosisCount {
  readonly code: string;
  /** Of students. */
  readonly count: number;
  /** What one of them was told. */
  readonly example: string;
}

export interface ExerciseTally {
  readonly id: string;
  readonly counts: Readonly<Record<Outcome, number>>;
  /** The commonest first. */
  readonly diagnoses: readonly DiagnosisCount[];
}

const COMMONEST = 3;

export function tallyClass({ students }: ClassReport): ExerciseTally[] {
  const all = students.flatMap(({ exercises }) => exercises);
  return [...new Set(all.map(({ id }) => id))].map((id) => {
    const reports = all.filter((report) => report.id === id);
    const outcomes = reports.map(outcomeOf);
    const counts = OUTCOMES.map((outcome) => [outcome, outcomes.filter((other) => other === outcome).length]);
    return { id, counts: Object.fromEntries(counts), diagnoses: commonestCauses(reports) };
  });
}

export function handedInNothing({ exercises }: Report): boolean {
  return exercises.every(({ status, overridden }) => status === 'missing' && !overridden);
}

/** Why an exercise lost points: its diagnoses, the reason that it was refused, or its growing state. */
export function causesOf(exercise: ExerciseReport): Pick<Finding, 'code' | 'message'>[] {
  const { status, error, checks } = exercise;
  if (status === 'invalid' && error) return [{ code: error.code ?? 'invalid', message: error.message }];
  const diagnoses = checksOf(exercise).flatMap(([, { findings }]) => findings.filter(({ diagnosis }) => diagnosis));
  const causes = diagnoses.length > 0 ? diagnoses : (checks.state?.findings.slice(0, 1) ?? []);
  return causes.filter(({ code }, index) => causes.findIndex((other) => other.code === code) === index);
}

/** What only the instructor graded has none. */
function outcomeOf({ status, checks }: ExerciseReport): Outcome | undefined {
  if (status !== 'passed' && status !== 'failed') return status;
  if (checks.changelog?.status === 'skipped') return undefined;
  const rightKind = checks.changelog?.status === 'passed';
  if (checks.convergence?.status !== 'passed') return rightKind ? 'wrong values' : 'both wrong';
  if (!rightKind) return 'wrong kind';
  return checks.state?.status === 'failed' ? 'state grows' : 'both right';
}

function commonestCauses(reports: readonly ExerciseReport[]): DiagnosisCount[] {
  const counts = new Map<string, DiagnosisCount>();
  for (const { code, message } of reports.flatMap(causesOf)) {
    const { count, example } = counts.get(code) ?? { count: 0, example: message };
    counts.set(code, { code, count: count + 1, example });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count).slice(0, COMMONEST);
}
