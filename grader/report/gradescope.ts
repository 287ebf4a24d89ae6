import type { Report } from '../grading/report.ts';
import { isUngraded, verdictLine } from './outcomes.ts';
import { inert, jsonDocument } from './printable.ts';
import { testCases } from './test-cases.ts';

/** Gradescope's `results.json`. Unless each format says `text`, Gradescope reads the output as HTML. */
export function gradescopeReport(report: Report): string {
  // Without a total, Gradescope wants a score on every test. So where there is no score at all, there is no test.
  const scored = !report.exercises.every(isUngraded);
  return jsonDocument({
    ...(scored && { score: report.score }),
    output: inert(report.exercises.map(verdictLine).join('\n')),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
    tests: (scored ? testCases(report) : []).map(({ name, status, score, maxScore, detail }) => ({
      name,
      ...(status !== 'ungraded' && { score, max_score: maxScore, status: status === 'passed' ? 'passed' : 'failed' }),
      output: detail,
      output_format: 'text',
      visibility: 'visible',
    })),
  });
}
