import type { Report } from '../grading/report.ts';
import { fitted, MAX_PRAIRIELEARN_BYTES } from './limits.ts';
import { isUngraded, pendingLines } from './outcomes.ts';
import { jsonDocument } from './printable.ts';
import { shortened, testCases } from './test-cases.ts';

/**
 * PrairieLearn's `results.json`. What is not `gradable` gets no score, and costs the student no attempt. Only the `visible`
 * grade decides that, or free tries would tell what the hidden scenarios hold.
 */
export function prairieLearnReport(report: Report, visible: Report = report): string {
  const { score, maxScore } = report;
  const free = visible.exercises.some(isUngraded) || visible.exercises.every(({ error }) => error);
  const full = testCases(free ? visible : report);
  return fitted(MAX_PRAIRIELEARN_BYTES, (detailLength) => {
    const tests = shortened(full, detailLength);
    if (free) {
      const stopped = tests.filter(({ exercise, check }) => exercise.error && check === 'changelog');
      return jsonDocument({
        gradable: false,
        format_errors: stopped.map(({ exercise, summary }) => `${exercise.id}: ${summary}`),
        output: stopped.map(({ detail }) => detail).join('\n\n'),
      });
    }
    return jsonDocument({
      gradable: true,
      score: maxScore > 0 ? score / maxScore : Number(tests.every(({ status }) => status === 'passed')),
      points: score,
      max_points: maxScore,
      ...(report.pending > 0 && { message: pendingLines(report).join() }),
      tests: tests.map((test) => ({
        name: test.name,
        points: test.score,
        max_points: test.maxScore,
        message: test.summary || test.status,
        output: test.detail,
      })),
    });
  });
}
