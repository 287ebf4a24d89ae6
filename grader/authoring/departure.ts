import type { Finding } from '../checks/finding.ts';
import { CHECK_NAMES, type CheckName } from '../course/exercise.ts';
import type { ExerciseReport } from '../grading/report.ts';
import { allOf } from '../model/words.ts';
import type { Expectation } from './answers.ts';

/** How a grade departs from what the author declared, as the rest of a sentence about the answer. */
export function departure(expectation: Expectation, report: ExerciseReport): string | undefined {
  const actual = outcomeOf(report);
  if (expectation.status === 'passed') return report.status === 'passed' ? undefined : `must pass, but ${actual}`;
  if (expectation.status === 'invalid') {
    const refused = report.status === 'invalid' && report.error?.code === expectation.code;
    return refused ? undefined : `must be invalid with ${expectation.code}, but ${actual}`;
  }
  const { fails, mayFail, diagnosis } = expectation;
  const failed = failedChecks(report);
  const asDeclared = (check: CheckName): boolean =>
    !fails || mayFail?.includes(check) || failed.includes(check) === fails.includes(check);
  if (report.status !== 'failed' || !CHECK_NAMES.every(asDeclared)) {
    return `must ${fails ? `fail only ${allOf(fails)}` : 'run and fail'}, but ${actual}`;
  }
  const codes = new Set(findingsOf(report).map(({ code }) => code));
  const lacking = diagnosis.filter((code) => !codes.has(code));
  return lacking.length > 0 ? `must get ${allOf(lacking)}, but gets ${allOf([...codes])}.` : undefined;
}

/** The findings that show why a check failed which should not have. */
export function surprises(expectation: Expectation, report: ExerciseReport): Finding[] {
  const allowed =
    expectation.status === 'failed' ? [...(expectation.fails ?? CHECK_NAMES), ...(expectation.mayFail ?? [])] : [];
  return failedChecks(report)
    .filter((name) => !allowed.includes(name))
    .flatMap((name) => report.checks[name]?.findings.find(({ diagnosis }) => !diagnosis) ?? []);
}

function outcomeOf(report: ExerciseReport): string {
  const { status, error } = report;
  if (status === 'passed') return 'passes.';
  if (status === 'failed') return `fails ${allOf(failedChecks(report))}.`;
  const details = [error?.code, error?.line && `line ${error.line}`].filter(Boolean).join(', ');
  return `is ${status}${details && ` (${details})`}: ${error?.message}`;
}

function failedChecks({ checks }: ExerciseReport): CheckName[] {
  return CHECK_NAMES.filter((name) => checks[name]?.status === 'failed');
}

function findingsOf({ checks }: ExerciseReport): Finding[] {
  return CHECK_NAMES.flatMap((name) => checks[name]?.findings ?? []);
}
