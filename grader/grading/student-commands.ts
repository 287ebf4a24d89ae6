import { STUDENT_COMMAND } from '../course/released.ts';
import type { ExerciseReport } from './report.ts';

/** A report that was made elsewhere, with its replay commands as they run in the student's own repository. */
export function withStudentReplays(report: ExerciseReport): ExerciseReport {
  const mended = <T extends { readonly replay?: string }>(part: T): T =>
    part.replay ? { ...part, replay: part.replay.replace(/^grade(?= )/, STUDENT_COMMAND) } : part;
  const checks = Object.entries(report.checks).map(([name, check]) => [
    name,
    { ...check, findings: check.findings.map(mended) },
  ]);
  return { ...report, checks: Object.fromEntries(checks), ...(report.error && { error: mended(report.error) }) };
}
