import type { Report } from '../grading/report.ts';
import { isUngraded, pendingLines, verdictLine } from './outcomes.ts';
import { inert, jsonDocument } from './printable.ts';
import { type TestCase, testCases } from './test-cases.ts';

const UNTIL_DUE =
  'These are the checks on the scenarios that you can see. Your score, which counts hidden ones too, shows after the due date.';

/**
 * Gradescope's `results.json`. Unless each format says `text`, Gradescope reads the output as HTML.
 * With a `visible` grade, that is all that a student sees until the due date: Gradescope withholds the total meanwhile.
 */
export function gradescopeReport(report: Report, visible?: Report): string {
  const shown = visible ?? report;
  // Without a total, Gradescope wants a score on every test. So where there is no score at all, there is no test.
  const scored = !shown.exercises.every(isUngraded);
  const early = visible
    ? testCases(visible).map((test) => ({ ...unscored(test), name: `${test.name} (visible scenarios)` }))
    : [];
  const final = testCases(report).map((test) => ({
    ...unscored(test),
    ...(test.status !== 'ungraded' && { score: test.score }),
    max_score: test.maxScore,
    ...(visible && { visibility: 'after_due_date' }),
  }));
  const summary = [
    ...(visible && scored ? [UNTIL_DUE] : []),
    ...shown.exercises.map(verdictLine),
    ...pendingLines(shown),
  ];
  return jsonDocument({
    ...(scored && { score: report.score }),
    output: inert(summary.join('\n')),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    visibility: 'visible',
    stdout_visibility: 'hidden',
    extra_data: { pending: report.pending },
    tests: scored ? [...early, ...final] : [],
  });
}

function unscored({ name, status, detail }: TestCase): object {
  return {
    name,
    ...(status !== 'ungraded' && { status: status === 'passed' ? 'passed' : 'failed' }),
    output: detail,
    output_format: 'text',
    visibility: 'visible',
  };
}
