import type { Report } from '../grading/report.ts';
import { fitted, MAX_CLASSROOM_BYTES } from './limits.ts';
import { oneLine } from './printable.ts';
import { shortened, type TestCase, testCases } from './test-cases.ts';

const STATUSES = { passed: 'pass', failed: 'fail', error: 'error', ungraded: 'error' } as const;

/** The base64 text that GitHub Classroom's reporter reads from a step's output. */
export function classroomReport(report: Report): string {
  const full = testCases(report);
  return fitted(MAX_CLASSROOM_BYTES, (detailLength) => {
    const tests = shortened(full, detailLength).map(reporterTest);
    const status = (['fail', 'error'] as const).find((worse) => tests.some((test) => test.status === worse)) ?? 'pass';
    const result = { version: 1, status, max_score: report.maxScore, pending: report.pending, tests };
    return `${Buffer.from(JSON.stringify(result)).toString('base64')}\n`;
  });
}

/** The reporter prints `message` only for an error, and never its name. It prints `test_code` always, and no line for 0. */
function reporterTest({
  exercise,
  name,
  status,
  score,
  summary,
  detail,
  line,
}: TestCase): { status: string } & Record<string, unknown> {
  return {
    name,
    status: STATUSES[status],
    score,
    message: STATUSES[status] === 'error' ? `${name}: ${summary}` : summary,
    test_code: detail,
    filename: oneLine(exercise.submission?.file ?? ''),
    line_no: line ?? 0,
  };
}
