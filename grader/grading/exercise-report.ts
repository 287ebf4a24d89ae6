// Gives verdicts their points.
import { type CheckName, checksOf, type Exercise, type Submission } from '../course/exercise.ts';
import { isReleasedStarter } from '../course/starters.ts';
import {
  type CheckReport,
  type ExerciseReport,
  type ExerciseStatus,
  FURTHER_SCENARIOS_NOTE,
  type ReportedError,
} from './report.ts';
import type { Verdicts } from './run-checks.ts';

/** Of each check, where no rubric says. */
const DEFAULT_POINTS = 5;

const STARTER_NOTE = 'This is still the code of the starter, which earns no points.';

export function scoredReport(exercise: Exercise, submission: Submission, verdicts: Verdicts): ExerciseReport {
  const passed = checksOf(exercise.spec).every((name) => verdicts.checks[name]?.findings.length === 0);
  const report = reportOf(exercise, submission, passed ? 'passed' : 'failed', verdicts);
  return report.score !== 0 && isReleasedStarter(exercise, submission) ? asStarter(report) : report;
}

/** The verdicts and their explanations stay, since a student's first grade is the starter's. */
export function asStarter(report: ExerciseReport): ExerciseReport {
  const checks = Object.entries(report.checks).map(([name, check]) => [name, { ...check, score: 0 }]);
  return { ...report, score: 0, checks: Object.fromEntries(checks), notes: [STARTER_NOTE, ...(report.notes ?? [])] };
}

/** The report on an exercise whose checks could not be made. */
export function unscoredReport(
  exercise: Exercise,
  submission: Submission | undefined,
  status: 'invalid' | 'missing' | 'ungraded',
  error: ReportedError,
): ExerciseReport {
  return reportOf(exercise, submission, status, { checks: {} }, error);
}

function reportOf(
  exercise: Exercise,
  submission: Submission | undefined,
  status: ExerciseStatus,
  verdicts: Verdicts,
  error?: ReportedError,
): ExerciseReport {
  const { id, spec, rubric } = exercise;
  const checks = checksOf(spec).map((name) => [name, checkReport(exercise, name, verdicts)] as const);
  const total = (field: 'score' | 'maxScore'): number => checks.reduce((sum, [, check]) => sum + check[field], 0);
  const notes = [submission?.note, rubric?.hidden.length ? undefined : FURTHER_SCENARIOS_NOTE].filter(
    (note) => note !== undefined,
  );
  return {
    id,
    title: spec.title || id,
    status,
    score: status === 'ungraded' ? null : total('score'),
    maxScore: total('maxScore'),
    ...(submission && {
      submission: { file: submission.file, language: submission.language, sha256: submission.sha256 },
    }),
    spec: { sha256: spec.sha256 },
    ...(rubric && { rubric: { sha256: rubric.sha256 } }),
    checks: Object.fromEntries(checks),
    ...(error && { error }),
    ...(notes.length > 0 && { notes }),
    ...(verdicts.timelines && { timelines: verdicts.timelines }),
  };
}

function checkReport({ rubric }: Exercise, name: CheckName, { checks }: Verdicts): CheckReport {
  const { points: maxScore = DEFAULT_POINTS, needs = undefined } = rubric?.checks[name] ?? {};
  const verdict = checks[name];
  if (!verdict) return { status: 'skipped', score: 0, maxScore, findings: [] };
  if (verdict.findings.length > 0) return { status: 'failed', score: 0, maxScore, ...verdict };
  if (needs && checks[needs]?.findings.length !== 0) return { status: 'passed', score: 0, maxScore, ...verdict, needs };
  return { status: 'passed', score: maxScore, maxScore, ...verdict };
}
